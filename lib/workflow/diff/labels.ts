// What people call each setting. The words are those of the editor's panels.
import { own } from '../../value'

const labels: Record<string, string> = {
  allowRequester: 'Requesters may approve their own request',
  access: 'What assignees see',
  allowReassign: 'Assignees may reassign the task',
  calendar: 'Working hours',
  catchUp: 'Missed runs',
  catchUpLimit: 'Missed runs at most',
  escalateAfter: 'Escalate after',
  escalateTo: 'Escalate to',
  onWithdraw: 'When a request is withdrawn',
  remindEvery: 'Remind every',
  timeZone: 'Time zone',
  workingHours: 'Count working hours only',
  check: 'Check the condition',
  failOnError: 'Fail when a node inside fails',
  fields: 'Form fields',
  help: 'Help text',
  accept: 'File endings',
  compute: 'Computed as',
  maxLength: 'Maximum length',
  minLength: 'Minimum length',
  multiple: 'Several files',
  showIf: 'Show if',
  expireAfter: 'Cancel a request that is still open after',
  startLimit: 'Starts by one person',
  per: 'Within',
  limit: 'Requests at once',
  limitPerKey: 'At once per key',
  max: 'Maximum',
  min: 'Minimum',
  onError: 'When a step fails',
  onRunaway: 'When loop protection trips',
  op: 'Operation',
  options: 'Choices',
  queueLimit: 'Queue size',
  queueLimitPerKey: 'Queue size per key',
  repeatable: 'Safe to repeat',
  retryDelay: 'Wait before a retry',
  set: 'Changes',
  timeout: 'Time limit',
  url: 'URL',
  when: 'Condition',
  bodyType: 'Body sent as',
  paging: 'Pages',
  replyAsFile: 'Keep the reply as a file',
  maxPages: 'Maximum pages',
  'action.by': 'Found by',
  'action.first': 'First page',
  'action.in': 'Sent in',
  'action.items': 'List in the reply',
  'action.next': 'Next page in the reply',
  'action.parameter': 'Sent back as',
  'branch.concurrency': 'Paths at once',
  'decision.mode': 'If several rules match',
  'for_each.concurrency': 'Items at once',
  'for_each.maxIterations': 'Maximum items',
  'input.check': 'Must be true',
  'trigger.when': 'When',
  'trigger.check': 'Must be true',
  'merge.mode': 'Go on when',
  'purge.fields': 'Fields to wipe',
  'query.sql': 'Statement',
  'sync.timeout': 'Time budget',
  'table.inputs': 'Conditions',
  'table.mode': 'If several rows match',
  'table.outputs': 'Results',
  'while.maxIterations': 'Maximum iterations',
}

/** `owner` is a kind of node. A setting with no label of its own goes by its name. */
export function labelOf(owner: string, setting: string): string {
  const label = own(labels, `${owner}.${setting}`) ?? own(labels, setting)
  return label ?? setting.charAt(0).toUpperCase() + setting.slice(1)
}

/** The lists whose entries are told apart by one of their own settings. */
export const namedLists: Record<string, { noun: string; by: string }> = {
  fields: { noun: 'Field', by: 'name' },
  inputs: { noun: 'Condition', by: 'label' },
  outputs: { noun: 'Result', by: 'name' },
  rules: { noun: 'Rule', by: 'port' },
  schedules: { noun: 'Schedule', by: 'when' },
  set: { noun: 'Variable', by: 'name' },
  'input.rules': { noun: 'Rule', by: 'message' },
  'trigger.rules': { noun: 'Rule', by: 'message' },
}

/** The settings that map names to values, and what one entry is called. */
export const entryNouns: Record<string, string> = {
  headers: 'Header',
  parameters: 'Parameter',
  query: 'Query parameter',
  access: 'Access to',
}

/** The settings that hold an expression, or a text that may hold some. */
export const formulaSettings: ReadonlySet<string> = new Set(
  'assignees body collect compute condition default showIf escalateTo headers input items key output parameters priority query title until url value when'.split(
    ' ',
  ),
)
