import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { type AnyNode, getLineInfo, type Program, parse } from 'acorn'
import { full } from 'acorn-walk'
import { type Options, transform } from 'sucrase'
import { limits } from '../../limits'
import { ExpressionError, syntaxError } from '../error'
import { findReads, readsEverything, type ScriptReads } from './reads'

const NO_EXECUTE = 'The script must export a function: export function execute({ input }) { … }'
const NEVER_FUNCTIONS = /^(Literal|TemplateLiteral|ObjectExpression|ArrayExpression|ClassExpression|ClassDeclaration)$/

const STRIP_TYPES: Options = { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true }

export interface CompiledModule {
  /** Without types. Every line keeps its number. */
  javascript: string
  /** The names of the shared modules that it imports. */
  imports: string[]
}

/** Checks the code of a Function node. */
export function compileScript(code: string): CompiledModule & { reads: ScriptReads } {
  return compile(code, (program) => ({ reads: analyse(program) }))
}

/** Checks the code of a shared module. */
export function compileModule(code: string): CompiledModule {
  return compile(code, () => ({}))
}

interface TracedScript {
  /** Of the code without its types. */
  program: Program
  /** The function itself, where it is written out. */
  execute: AnyNode | undefined
  /** Where a token of `program` starts in the code as it was written. */
  locate(offset: number): number
}

/** A script's tree, for tools that change its source. */
export function traceScript(code: string): TracedScript {
  const { program, javascript } = compile(code, (parsed) => ({ program: parsed }))
  const name = exportedAsExecute(program)
  const definition = program.body.flatMap(declarationsIn).find((declaration) => declaration.name === name)?.value
  let map: TraceMap | undefined

  function locate(offset: number): number {
    const mapped = { ...STRIP_TYPES, filePath: 'script.ts', sourceMapOptions: { compiledFilename: 'script.js' } }
    map ??= new TraceMap(JSON.stringify(transform(code, mapped).sourceMap))
    const lines = javascript.slice(0, offset).split('\n')
    const { column } = originalPositionFor(map, { line: lines.length, column: lines.at(-1)?.length ?? 0 })
    const linesBefore = code.split('\n', lines.length - 1)
    return linesBefore.reduce((length, line) => length + line.length + 1, column ?? 0)
  }
  return { program, execute: definition && 'params' in definition ? definition : undefined, locate }
}

function compile<Findings>(code: string, inspect: (program: Program) => Findings): CompiledModule & Findings {
  if (code.length > limits.scriptLength) {
    throw syntaxError(`The script is longer than ${limits.scriptLength} characters`, limits.scriptLength)
  }
  let javascript = code
  try {
    javascript = transform(metered(code), STRIP_TYPES).code
    const program = parse(javascript, { ecmaVersion: 2023, sourceType: 'module' })
    return { javascript, imports: findImports(program), ...inspect(program) }
  } catch (error) {
    throw withLineAndColumn(error as Error, code, javascript)
  }
}

/**
 * TypeScript's grammar makes sucrase backtrack, and twenty nested casts take it seconds. It reads its input through
 * `charCodeAt`, so counting those calls bounds its work, in the same way on the server and in the browser.
 */
function metered(code: string): string {
  let readsLeft = limits.scriptParseReads.base + limits.scriptParseReads.perCharacter * code.length
  return Object.assign(Object(code), {
    charCodeAt: (position: number): number => {
      if (--readsLeft < 0) throw new RangeError()
      return code.charCodeAt(position)
    },
  })
}

/** The error's offset is in `parsed`: the code itself, or the code without its types. */
function withLineAndColumn(error: Error & { pos?: number }, code: string, parsed: string): ExpressionError {
  const offset = (error instanceof ExpressionError ? error.position : error.pos) ?? 0
  const { line, column } = getLineInfo(parsed, offset)
  const lineStart = code.split(/(?<=\r\n|\r(?!\n)|[\n\u2028\u2029])/, line - 1).join('').length
  const cause = error instanceof RangeError ? 'The script is nested too deeply' : error.message
  const message = `${cause.replace(/ \(\d+:\d+\)$/, '')} (line ${line}, column ${column + 1})`
  return syntaxError(message, Math.min(lineStart + column, code.length))
}

/** Only imports that stand at the top can be known, and so frozen, when a workflow is published. */
function findImports(program: Program): string[] {
  const names = new Set<string>()
  full(program, (node) => {
    const isImportMeta = node.type === 'MetaProperty' && node.meta.name === 'import'
    if (isImportMeta || node.type === 'ImportExpression') {
      throw syntaxError('Import a shared module at the top of the script: import { … } from "name"', node.start)
    }
    if ('source' in node && node.source) names.add(String(node.source.value))
  })
  return [...names]
}

function analyse(program: Program): ScriptReads {
  const name = exportedAsExecute(program)
  if (name === undefined) throw syntaxError(NO_EXECUTE, 0)

  const definition = program.body.flatMap(declarationsIn).find((declaration) => declaration.name === name)?.value
  if (!definition) return readsEverything()
  if (NEVER_FUNCTIONS.test(definition.type) || ('generator' in definition && definition.generator)) {
    throw syntaxError(NO_EXECUTE, definition.start)
  }
  // A name that stands anywhere else may be given another function.
  return 'params' in definition && countUses(program, name) === 1 ? findReads(definition) : readsEverything()
}

/** The name, inside the module, of what it exports as `execute`. */
function exportedAsExecute(program: Program): string | undefined {
  for (const statement of program.body) {
    if (statement.type !== 'ExportNamedDeclaration') continue
    if (declarationsIn(statement).some(({ name }) => name === 'execute')) return 'execute'
    for (const { local, exported } of statement.specifiers) {
      const exportedName = exported.type === 'Identifier' ? exported.name : exported.value
      if (exportedName === 'execute' && local.type === 'Identifier') return local.name
    }
  }
  return undefined
}

function declarationsIn(statement: AnyNode): { name: string | undefined; value: AnyNode | null | undefined }[] {
  switch (statement.type) {
    case 'ExportNamedDeclaration':
      return statement.declaration ? declarationsIn(statement.declaration) : []
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return [{ name: statement.id?.name, value: statement }]
    case 'VariableDeclaration':
      return statement.declarations.flatMap(({ id, init }) =>
        id.type === 'Identifier' ? [{ name: id.name, value: init }] : [],
      )
    default:
      return []
  }
}

/** Counts the declaration too. Code in `eval` could hold the name, so that counts as well. */
function countUses(program: Program, name: string): number {
  let count = 0
  full(program, (node) => {
    if (node.type === 'Identifier' && (node.name === name || node.name === 'eval')) count++
  })
  return count
}
