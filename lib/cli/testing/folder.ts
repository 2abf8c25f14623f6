import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { writeWorkflowFile } from '../../workflow/file-text'

/** A folder that lasts for one test. A file's content is a text, bytes or a workflow. */
export function folderWith(files = {}) {
  const path = mkdtempSync(join(tmpdir(), 'throughline-files-'))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  const at = (name) => join(path, name)
  function write(name, content) {
    mkdirSync(dirname(at(name)), { recursive: true })
    writeFileSync(at(name), content.nodes ? writeWorkflowFile(content) : content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)
  return { path, at, write, read: (name) => readFileSync(at(name), 'utf8') }
}
