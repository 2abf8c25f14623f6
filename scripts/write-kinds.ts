// Writes all that follows from the registry of node kinds: the JSON Schema, and the browser's tables.
import { writeFileSync } from 'node:fs'
import { workflowJsonSchema } from '../lib/workflow/json-schema'
import { kindTables } from './kind-tables'

const files = { ...kindTables(), 'public/workflow.schema.json': `${JSON.stringify(workflowJsonSchema(), null, 2)}\n` }
for (const [path, text] of Object.entries(files)) writeFileSync(new URL(`../${path}`, import.meta.url), text)
