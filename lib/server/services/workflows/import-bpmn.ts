// New drafts from a BPMN file, one for each of its processes.

import { z } from 'zod'
import type { BpmnDraft, BpmnImport } from '../../../bpmn'
import { limits } from '../../../limits'
import type { WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { parseInput, tooLarge } from '../input'
import { requireAuthor } from '../rights'
import { unreadableFile } from '../sheets'
import { addWorkflow } from './add'
import { freeKeyLike } from './create'
import { draftColumns } from './save-draft'

export const bpmnImportOptions = z.strictObject({
  /** Names a process that has no name of its own. */
  fileName: z.string().max(limits.files.nameLength).optional(),
  /** Only says what the import would give. */
  preview: z.stringbool().default(false),
})

/** The file is asked for only once the caller is known to be an author. */
export async function importBpmnFile(
  actor: Actor,
  read: () => Promise<unknown>,
  options: unknown,
): Promise<BpmnImport> {
  requireAuthor(actor)
  const { fileName, preview } = parseInput(bpmnImportOptions, options)
  const file = await read()
  if (!(file instanceof Blob)) throw unreadableFile('Send a BPMN 2.0 XML file.')
  if (file.size > limits.bpmn.bytes) throw tooLarge(limits.bpmn.bytes)

  const reading = await runtime().readBpmn({ bytes: new Uint8Array(await file.arrayBuffer()), name: fileName })
  if ('refusal' in reading) throw unreadableFile(reading.refusal)
  return preview ? reading : { ...reading, drafts: await addAll(reading.drafts) }
}

/** All or none. A draft whose key is taken gets a numbered one, and the drafts that call it follow. */
function addAll(drafts: BpmnDraft[]): Promise<BpmnDraft[]> {
  return runtime().db.$transaction(async (transaction) => {
    await lock(transaction, 'new workflow')
    const keys = new Map<string, string>()
    for (const { file } of drafts) keys.set(file.key, await freeKeyLike(transaction, file.key, [...keys.values()]))

    const added = drafts.map((draft) => ({ ...draft, file: withKeys(draft.file, keys) }))
    for (const { file } of added) {
      await addWorkflow(transaction, file.key, draftColumns(file))
    }
    return added
  })
}

function withKeys(file: WorkflowFile, keys: ReadonlyMap<unknown, string>): WorkflowFile {
  const nodes = file.nodes.map((node) => {
    const workflow = node.kind === 'subworkflow' ? keys.get(node.config.workflow) : undefined
    return workflow ? { ...node, config: { ...node.config, workflow } } : node
  })
  return { ...file, key: keys.get(file.key) ?? file.key, nodes }
}
