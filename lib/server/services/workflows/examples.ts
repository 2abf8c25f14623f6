// The workflows in examples/, as the gallery offers them.
import employeeOnboarding from '../../../../examples/employee-onboarding.json'
import invoiceMatching from '../../../../examples/invoice-matching.json'
import itSetup from '../../../../examples/it-setup.json'
import leaveRequest from '../../../../examples/leave-request.json'
import nightlySync from '../../../../examples/nightly-sync.json'
import purchaseRequest from '../../../../examples/purchase-request.json'
import safeguardsTour from '../../../../examples/safeguards-tour.json'
import vendorOrder from '../../../../examples/vendor-order.json'
import { type WorkflowFile, workflowFileSchema } from '../../../workflow/file'
import { type Outline, outlineOf } from '../../../workflow/outline'

interface Example {
  file: unknown
  /** The sub-workflows that it calls. */
  parts?: unknown[]
  summary: string
  shows: string[]
}

const examples = {
  'purchase-request': {
    file: purchaseRequest,
    summary: 'The amount and the category decide who approves, and then the order is placed.',
    shows: ['Table of authority', 'Approval', 'Script'],
  },
  'leave-request': {
    file: leaveRequest,
    summary: 'Counts working days, reminds and escalates in office hours, and can be sent back.',
    shows: ['Working calendar', 'Deadline', 'Send-back'],
  },
  'employee-onboarding': {
    file: employeeOnboarding,
    parts: [itSetup],
    summary: 'HR, the team and IT work side by side. It comes with “IT set-up”, which is published for it.',
    shows: ['Parallel tasks', 'Sub-workflow', 'Hidden field'],
  },
  'invoice-matching': {
    file: invoiceMatching,
    summary: 'Checks each line against its order while the submitter waits. Only differences need a person.',
    shows: ['Line items', 'Sync block', 'For Each'],
  },
  'vendor-order': {
    file: vendorOrder,
    summary: 'Waits for the vendor to call back, and has somebody phone them if they do not.',
    shows: ['Callback', 'Timeout'],
  },
  'nightly-sync': {
    file: nightlySync,
    summary: 'Reads every page of a list each night, and writes its items to another system.',
    shows: ['Schedule', 'Paging', 'Retries'],
  },
  'safeguards-tour': {
    file: safeguardsTour,
    summary: 'An endless loop, a server that stops during a call, and a booking that fails halfway.',
    shows: ['Loop protection', 'Stall registry', 'Sync clean-up'],
  },
} satisfies Record<string, Example>

export type ExampleKey = keyof typeof examples

export const exampleKeys = Object.keys(examples) as ExampleKey[]

export interface ExampleView extends Pick<Example, 'summary' | 'shows'> {
  key: ExampleKey
  name: string
  outline: Outline
}

export function readExample(key: ExampleKey): { file: WorkflowFile; parts: WorkflowFile[] } {
  const { file, parts = [] }: Example = examples[key]
  return { file: workflowFileSchema.parse(file), parts: parts.map((part) => workflowFileSchema.parse(part)) }
}

export function listExamples(): ExampleView[] {
  return exampleKeys.map((key) => {
    const { file } = readExample(key)
    const { summary, shows } = examples[key]
    return { key, name: file.name, summary, shows, outline: outlineOf(file) }
  })
}

/** With its Sub-workflow nodes calling the copies, whose keys `keyOf` gives. */
export function callingCopies(file: WorkflowFile, keyOf: (original: string) => string): WorkflowFile {
  const nodes = file.nodes.map((node) =>
    node.kind === 'subworkflow'
      ? { ...node, config: { ...node.config, workflow: keyOf(String(node.config.workflow)) } }
      : node,
  )
  return { ...file, nodes }
}
