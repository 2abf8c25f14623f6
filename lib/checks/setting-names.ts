// Settings as a person would name them.
import { type Json, own } from '../value'
import { readAt } from '../workflow/setting-path'

/** Any other key is spelt out: `retryDelay` is "retry delay". */
const words: Record<string, string> = {
  url: 'URL',
  sql: 'statement',
  bodyType: 'type of the body',
  replyAsFile: 'choice to keep the reply as a file',
  parameters: 'list of parameters',
  when: 'condition',
  op: 'operation',
  set: 'list of changes',
  rules: 'list of rules',
  fields: 'list of fields',
  inputs: 'list of conditions',
  outputs: 'list of results',
  rows: 'list of rows',
  items: 'list of items',
  options: 'list of choices',
  assignees: 'list of assignees',
  escalateTo: 'list to escalate to',
  escalateAfter: 'time before escalating',
  remindEvery: 'time between reminders',
  onWithdraw: 'clean-up',
  retries: 'number of retries',
  timeout: 'time limit',
  retryDelay: 'wait before a retry',
  concurrency: 'number at once',
  maxIterations: 'iteration limit',
  collect: 'value to collect',
  until: 'time to wait until',
  min: 'minimum',
  max: 'maximum',
  help: 'help text',
  showIf: 'condition for showing',
  compute: 'formula',
  minLength: 'minimum length',
  maxLength: 'maximum length',
  accept: 'list of file endings',
  per: 'period',
  schedules: 'list of schedules',
  catchUp: 'choice for missed runs',
  catchUpLimit: 'number of missed runs',
  onError: 'choice for a failed step',
  onRunaway: 'choice for loop protection',
  queueLimit: 'queue size',
  queueLimitPerKey: 'queue size per key',
}

/** What an entry of a list is called, and the key that holds its own name. */
const entries: Record<string, { noun: string; namedBy?: string }> = {
  rules: { noun: 'rule', namedBy: 'port' },
  fields: { noun: 'field', namedBy: 'name' },
  set: { noun: 'change' },
  assignees: { noun: 'assignee' },
  escalateTo: { noun: 'recipient' },
  inputs: { noun: 'condition', namedBy: 'label' },
  outputs: { noun: 'result', namedBy: 'name' },
  rows: { noun: 'row' },
  schedules: { noun: 'schedule' },
  holidays: { noun: 'holiday' },
  options: { noun: 'choice' },
  accept: { noun: 'file ending' },
}

/** What an entry is called in a setting that maps names to values. */
const namedEntries: Record<string, string> = { headers: 'header', parameters: 'parameter', query: 'query parameter' }

const pagingWords: Record<string, string> = {
  by: 'way of paging',
  items: 'place of the list in a page',
  next: 'place that names the next page',
  parameter: 'parameter that names the page',
  in: 'place of the page parameter',
  first: 'first page',
  maxPages: 'page limit',
}

function wordFor(key: string): string {
  return own(words, key) ?? key.replace(/\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`)
}

/** `rules.0.when` gives `the condition of rule "large"`. A key that is not known is quoted as it is written. */
export function nameOfSetting(settings: Json | undefined, setting: string, isKnown = true): string {
  const [key = '', ...rest] = setting.split('.')
  const [second = '', ...below] = rest
  if (rest.length === 0 && /^\d+$/.test(key)) return `cell ${Number(key) + 1}`
  if (rest.length === 0) return isKnown ? `the ${wordFor(key)}` : `the setting "${key}"`
  const isNamed = own(namedEntries, key) && !Array.isArray(readAt(settings, [key]))
  if (isNamed) return `the ${namedEntries[key]} "${rest.join('.')}"`
  if (key === 'parameters' && /^\d+$/.test(second)) return `the parameter $${Number(second) + 1}`
  if (key === 'paging' && own(pagingWords, second)) return `the ${pagingWords[second]}`
  if (!/^\d+$/.test(second)) {
    const inner = nameOfSetting(readAt(settings, [key]), rest.join('.'), isKnown)
    return inner.replace('the ', `the ${wordFor(key)} `)
  }

  const { noun = `${wordFor(key)} entry`, namedBy = 'name' } = own(entries, key) ?? {}
  const item = readAt(settings, [key, Number(second)])
  const name = below[0] === namedBy ? undefined : readAt(item, [namedBy])
  const entry = typeof name === 'string' && name ? `${noun} "${name}"` : `${noun} ${Number(second) + 1}`
  if (key === 'schedules' && below[0] === 'when') return `the timing of ${entry}`
  if (key === 'set' && below[0] === 'name') return `the variable of ${entry}`
  if (key === 'set' && below[0] === 'value' && name) return `the value for "${name}"`
  return below.length > 0 ? `${nameOfSetting(item, below.join('.'), isKnown)} of ${entry}` : entry
}
