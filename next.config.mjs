// Not in TypeScript, for which Next would load its compiler into the running server.

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // In development Next would print the arguments of server actions, passwords and keys among them.
  logging: { serverFunctions: false },
  // `npm run typecheck` does this, so a first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Bundled, it would still load one of its own dependencies by name, which npm need not put within reach.
  serverExternalPackages: ['exceljs'],
  // With `isrFlushToDisk` below: a running server writes nothing into the program's folder.
  images: { unoptimized: true },
  experimental: {
    isrFlushToDisk: false,
    agentUpgrade: false,
    // Most processes never serve most routes.
    preloadEntriesOnStart: false,
    // As PAGE_BODY_BYTES.
    serverActions: { bodySizeLimit: 16 * 1024 * 1024 },
  },
}

export default config
