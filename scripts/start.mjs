import '../bin/require-node.cjs'

// In this same process, so that signals reach the server. With no `await`, which an old Node could not even read.
import('./build.mjs').then(() => import('../dist/throughline.js'))
