import type { NextConfig } from 'next'
import { limits } from './lib/limits'

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // In development Next would print the arguments of server actions, passwords and keys among them.
  logging: { serverFunctions: false },
  // `npm run typecheck` does this, so a first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    agentUpgrade: false,
    // A page is loaded when it is first asked for.
    preloadEntriesOnStart: false,
    serverActions: { bodySizeLimit: limits.valueBytes.default },
  },
}

export default config
