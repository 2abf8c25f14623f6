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
  experimental: { agentUpgrade: false, serverActions: { bodySizeLimit: limits.valueBytes.default } },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
}

export default config
