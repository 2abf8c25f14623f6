// Writes all that follows from the registry of node kinds: the JSON Schema, and the browser's tables.
import { writeFileSync } from 'node:fs'
import { kindTables } from './kind-tables'
import './write-schema'

for (const [path, text] of Object.entries(kindTables())) writeFileSync(new URL(`../${path}`, import.meta.url), text)
