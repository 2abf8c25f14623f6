// Runs in the browser before anything else.
import { config } from 'zod/v4/core'

// Or else zod tries `new Function`, which the content policy refuses and reports.
config({ jitless: true })
