import { writeFileSync } from 'node:fs'
import { workflowJsonSchema } from '../lib/workflow/json-schema'

const target = new URL('../public/workflow.schema.json', import.meta.url)
writeFileSync(target, `${JSON.stringify(workflowJsonSchema(), null, 2)}\n`)
