// Monaco with TypeScript as its only language.
import 'monaco-editor/features/register.all.js'
import 'monaco-editor/editor/contrib/suggest/browser/suggestController.js'
import 'monaco-editor/languages/definitions/typescript/register.js'

export { editor } from 'monaco-editor/editor.js'
export * as typescript from 'monaco-editor/languages/features/typescript/register.js'
