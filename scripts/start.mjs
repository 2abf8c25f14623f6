import './build.mjs'

// In this same process, so that signals reach the server.
await import('../dist/throughline.js')
