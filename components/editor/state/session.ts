import { createStore, type StoreApi } from 'zustand'
import { type CheckReport, checkWorkflow } from '@/lib/checks'
import { fetchOperation } from '@/lib/queries/operations'
import { fetchWorkflow, sendDraft } from '@/lib/queries/workflow-editor'
import type { WorkflowSummary, WorkflowView } from '@/lib/server/services/workflows/views'
import type { Catalog } from '@/lib/workflow/catalog'
import { type Parts, withPositions } from '@/lib/workflow/edits'
import type { WorkflowFile } from '@/lib/workflow/file'
import { type History, record, redo, startHistory, undo } from '@/lib/workflow/history'
import { nodeKeys } from '@/lib/workflow/keys'
import type { Level } from '@/lib/workflow/nesting'
import { Autosave } from './autosave'
import { KnownOperations } from './known-operations'

export const NOTHING: Parts = { nodes: [], edges: [] }

/** The draft after an edit, and where that edit was made, so that undo can show the place. */
interface Step {
  file: WorkflowFile
  selection: Parts
}

export interface EditorState {
  history: History<Step>
  selection: Parts
  /** Follows the draft a moment later, so that typing never waits for the checks. */
  report: CheckReport
  /** What the draft is checked against, with the operations that it names. */
  catalog: Catalog
  summary: WorkflowSummary
  /** False once the browser has had no room to keep the unsaved edits. */
  isBackedUp: boolean
  /** A request to move focus to the panel, and to a setting in it. */
  sought: { setting?: string } | null
  /** The container or edge that something is being dragged over, and why it would not take it. */
  dropTarget: { key: string; isEdge: boolean; refusal?: string } | null
}

interface EditOptions {
  /** Edits that follow each other closely on one topic are undone together. */
  topic?: string
  select?: Parts
}

const CHECK_DELAY_MS = 200

/** One open workflow. It outlives its page, so a save can finish after the author has moved on. */
export class EditorSession {
  readonly store: StoreApi<EditorState>
  readonly autosave: Autosave
  readonly operations = new KnownOperations(fetchOperation)
  /** As the server gave it, without operations. */
  #catalog: Catalog
  #checkTimer: ReturnType<typeof setTimeout> | undefined

  constructor({ draft, ...summary }: WorkflowView, catalog: Catalog) {
    const file = withPositions(draft)
    this.#catalog = catalog
    this.operations.found = catalog.operations
    this.store = createStore<EditorState>(() => ({
      history: startHistory({ file, selection: NOTHING }),
      selection: NOTHING,
      report: this.operations.amend(checkWorkflow(file, catalog), file),
      catalog,
      summary,
      isBackedUp: true,
      sought: null,
      dropTarget: null,
    }))
    this.autosave = new Autosave((edited, revision) => this.#send(edited, revision), file, summary.revision)
  }

  get file(): WorkflowFile {
    return this.store.getState().history.present.file
  }

  get selection(): Parts {
    return this.store.getState().selection
  }

  edit(change: (file: WorkflowFile) => WorkflowFile, { topic, select = this.selection }: EditOptions = {}): void {
    const file = change(this.file)
    if (file === this.file) return
    const burst = topic === undefined ? undefined : { topic, at: Date.now() }
    this.#show(record(this.store.getState().history, { file, selection: select }, burst), select)
  }

  undo(): void {
    const { history } = this.store.getState()
    if (history.past.length > 0) this.#show(undo(history), history.present.selection)
  }

  redo(): void {
    const history = redo(this.store.getState().history)
    if (history.present.file !== this.file) this.#show(history, history.present.selection)
  }

  aimAt(level: Level, refusal?: string): void {
    this.#aim(level === undefined ? undefined : nodeKeys(this.file.nodes)[level], false, refusal)
  }

  aimAtEdge(key: string | undefined, refusal?: string): void {
    this.#aim(key, true, refusal)
  }

  #aim(key: string | undefined, isEdge: boolean, refusal?: string): void {
    const { dropTarget } = this.store.getState()
    if (key === dropTarget?.key && refusal === dropTarget?.refusal) return
    this.store.setState({ dropTarget: key === undefined ? null : { key, isEdge, refusal } })
  }

  select(selection: Partial<Parts>): void {
    this.store.setState({ selection: { ...NOTHING, ...selection } })
  }

  check(given = this.#catalog): void {
    clearTimeout(this.#checkTimer)
    const { catalog: held } = this.store.getState()
    const operations = this.operations.found
    const catalog = given === this.#catalog && operations === held.operations ? held : { ...given, operations }
    this.#catalog = given
    this.store.setState({ catalog, report: this.operations.amend(checkWorkflow(this.file, catalog), this.file) })
  }

  /** Checks the draft against this catalog, and against its operations as they are now. */
  async catchUp(catalog = this.#catalog): Promise<void> {
    if (catalog !== this.#catalog) this.check(catalog)
    if (await this.operations.refresh(this.file)) this.check()
  }

  /** Gives the revision that holds every edit so far. */
  async save(): Promise<number> {
    await this.autosave.flush()
    if (!this.autosave.isSaved) throw new Error(`The draft is not saved. ${this.autosave.state.getState().reason}`)
    return this.autosave.revision
  }

  /** Takes in what the server has now. Unsaved edits are never replaced: their save will meet the conflict. */
  receive({ draft, ...summary }: WorkflowView): void {
    if (summary.revision < this.autosave.revision) return
    this.store.setState({ summary })
    if (summary.revision === this.autosave.revision || !this.autosave.isSaved) return
    const file = withPositions(draft)
    this.autosave.adopt(file, summary.revision)
    this.#show(startHistory({ file, selection: NOTHING }), this.selection)
  }

  async keepMine(): Promise<void> {
    await this.autosave.overwrite((await fetchWorkflow(this.file.key)).revision)
  }

  /** It is an edit like any other, so undo brings the author's own work back. */
  async takeTheirs(): Promise<void> {
    const { draft, ...summary } = await fetchWorkflow(this.file.key)
    const file = withPositions(draft)
    this.autosave.adopt(file, summary.revision)
    this.edit(() => file)
    this.store.setState({ summary })
  }

  #show(history: History<Step>, selection: Parts): void {
    this.store.setState({ history, selection })
    this.autosave.change(history.present.file)
    clearTimeout(this.#checkTimer)
    this.#checkTimer = setTimeout(() => this.check(), CHECK_DELAY_MS)
    if (!this.operations.covers(this.file)) void this.operations.complete(this.file).then(() => this.check())
  }

  async #send(file: WorkflowFile, revision: number): Promise<WorkflowSummary> {
    const summary = await sendDraft(file, revision)
    this.store.setState({ summary })
    return summary
  }
}
