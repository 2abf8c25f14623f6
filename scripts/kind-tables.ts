// The browser's tables of node kinds, made from the registry. They are two, so that a page that only draws nodes does
// not load the editor, and they name each icon, so that it does not load all of Lucide.
import { existsSync, readFileSync } from 'node:fs'
import * as icons from 'lucide-react'
import { kinds } from '../lib/nodes/registry'

const HEADING = `// Written by scripts/write-kinds.ts from lib/nodes/registry.ts. Do not edit.
// biome-ignore-all format: it is generated
// biome-ignore-all assist/source/organizeImports: it is generated`
const root = new URL('../', import.meta.url)

/** Their texts, by their paths. */
export function kindTables() {
  return {
    'components/canvas/kind-looks.generated.ts': looksTable(),
    'components/editor/kinds/views.generated.ts': viewsTable(),
  }
}

function looksTable() {
  const names = new Set()
  const rows = Object.entries(kinds).map(([name, { look }]) => {
    if (!(look.icon in icons)) throw new Error(`The kind "${name}" names the icon "${look.icon}", which Lucide lacks.`)
    names.add(look.icon)
    return `  ${name}: { icon: ${look.icon}, family: '${look.family}' },`
  })
  return `${HEADING}
import { type LucideIcon, ${[...names].join(', ')} } from 'lucide-react'
import type { Family } from '@/lib/nodes/kind'
import type { KindName } from '@/lib/nodes/registry'

export const looks: Record<KindName, { icon: LucideIcon; family: Family }> = {
${rows.join('\n')}
}
`
}

function viewsTable() {
  const panels = Object.keys(kinds).map(panelOf)
  return `${HEADING}
import type { KindName } from '@/lib/nodes/registry'
import type { KindView } from './view'
${panels.map(({ file, exported }) => `import { ${exported} } from './${file}'`).join('\n')}

export const views: Record<KindName, KindView> = {
${panels.map(({ name, exported }) => `  ${name}: ${exported},`).join('\n')}
}
`
}

function panelOf(name) {
  const file = name.replaceAll('_', '-')
  const path = `components/editor/kinds/${file}.tsx`
  const source = existsSync(new URL(path, root)) ? readFileSync(new URL(path, root), 'utf8') : ''
  const exported = /^export const (\w+): KindView\b/m.exec(source)?.[1]
  if (!exported) throw new Error(`The kind "${name}" needs a panel: ${path} must export a const of the type KindView.`)
  return { name, file, exported }
}
