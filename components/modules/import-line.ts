import { type ExportNamedDeclaration, parse } from 'acorn'
import { compileModule } from '@/lib/expression'

/** The line that imports what a module exports. Takes code that was saved, and so parses. */
export function importLine(name: string, code: string): string {
  const { body } = parse(compileModule(code).javascript, { ecmaVersion: 'latest', sourceType: 'module' })
  const names = body.flatMap((statement) => (statement.type === 'ExportNamedDeclaration' ? namesIn(statement) : []))
  if (names.length > 0) return `import { ${names.join(', ')} } from '${name}'`
  const hasDefault = body.some(({ type }) => type === 'ExportDefaultDeclaration')
  return `import ${hasDefault ? 'shared' : '* as shared'} from '${name}'`
}

function namesIn({ declaration, specifiers }: ExportNamedDeclaration): string[] {
  const declared =
    declaration?.type === 'VariableDeclaration' ? declaration.declarations : declaration ? [declaration] : []
  return [...declared.map(({ id }) => id), ...specifiers.map(({ exported }) => exported)].flatMap((id) =>
    id.type === 'Identifier' && id.name !== 'default' ? id.name : [],
  )
}
