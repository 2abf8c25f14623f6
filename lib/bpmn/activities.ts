// Tasks, call activities and sub-processes, with their loop markers.
import { limits } from '../limits'
import { BODY_PORT } from '../nodes/ports'
import { kinds } from '../nodes/registry'
import type { WorkflowNode } from '../workflow/file'
import { EngineSettings } from './engine-settings'
import { receiving, sending } from './events'
import { loopOf } from './loops'
import { type Element, is, typeOf } from './model'
import { clip, idFrom, keyFrom, labelOf } from './names'
import { assigneesOf, fieldsOf } from './people'
import { addTodo, type Mapping, placeholder, quote, type Sketch } from './sketch'

/** A container has the scope of a sub-process: it ends when nothing in it is open, and takes what fails in it. */
const ONCE: Mapping = { kind: 'while', becomes: 'A While that runs once' }

export function placeActivity(sketch: Sketch, activity: Element): void {
  const settings = new EngineSettings(sketch.model, activity)
  const loop = activity.loopCharacteristics && loopOf(sketch, activity.loopCharacteristics)
  let node: WorkflowNode

  if (sketch.flows.stepsIn(activity).length > 0) {
    node = sketch.place(activity, loop ?? { ...ONCE, config: { condition: 'false', check: 'after' } })
    loop?.attach(node)
  } else if (loop) {
    const [word, name] = [loop.kind === 'while' ? 'Repeat' : 'Each', labelOf(activity)]
    const where = { parent: sketch.parentOf(activity), spot: sketch.spotOf(activity), stem: idFrom(`${word} ${name}`) }
    const frame = sketch.add(`${word}: ${name}`, loop, where)
    const task = taskOf(sketch, activity, settings)
    const becomes = `${titleOf(task)}, in a ${titleOf(loop)}`
    node = sketch.place(activity, { ...task, becomes }, frame.id)
    sketch.connect(frame, node, BODY_PORT)
    sketch.nodeOf.set(activity, frame)
    loop.attach(frame)
  } else {
    node = sketch.place(activity, taskOf(sketch, activity, settings))
  }

  const oddity = oddityOf(activity)
  if (oddity) sketch.account(activity, 'unmatched', 'A node that refuses publishing', node)
  for (const text of [...(oddity ? [oddity] : []), ...settings.rest()]) addTodo(node, text)
}

function titleOf({ kind }: Mapping): string {
  return kind === 'placeholder' ? 'A placeholder' : kinds[kind].title
}

function taskOf(sketch: Sketch, task: Element, settings: EngineSettings): Mapping {
  switch (typeOf(task)) {
    case 'Task':
    case 'UserTask':
    case 'ManualTask': {
      const { assignees, todo } = assigneesOf(sketch, task, settings)
      return { kind: 'input', config: { assignees, fields: fieldsOf(settings) }, todo }
    }
    case 'ServiceTask':
      return { kind: 'action', config: { method: 'POST', url: '' } }
    case 'SendTask':
      return sending(task.messageRef)
    case 'ReceiveTask':
      return receiving(task.messageRef)
    case 'ScriptTask':
      return scriptOf(task)
    case 'BusinessRuleTask':
      return {
        kind: 'table',
        config: {
          inputs: [{ label: 'Condition', type: 'text', value: '' }],
          outputs: [{ name: 'result', type: 'text' }],
          rows: [['', '']],
        },
        todo: ['Fill in the table. A BPMN file does not hold the rules.'],
      }
    case 'CallActivity':
      return callOf(sketch, task, settings)
    default:
      if (!is(task, 'SubProcess')) return placeholder('This kind of activity has no counterpart.')
      return {
        kind: 'subworkflow',
        config: { workflow: '' },
        todo: ['The file does not hold the steps of this sub-process. Build them as a workflow, and choose it here.'],
      }
  }
}

/** Even JavaScript is written against its engine's variables, so no script is run as it is. */
function scriptOf({ script = '', scriptFormat }: Element): Mapping {
  if (script.trim() === '') return { kind: 'function', config: { code: '' } }
  const lines = script.trim().split(/[\n\r\u2028\u2029]/)
  const comment = clip(lines.map((line) => `// ${line}`.trimEnd()).join('\n'), limits.scriptLength / 2)
  return {
    kind: 'function',
    config: { code: `${comment}\n` },
    todo: [
      `Rewrite the ${scriptFormat ? `${scriptFormat} ` : ''}script, which is kept as a comment, as an execute function.`,
    ],
  }
}

function callOf({ keys }: Sketch, call: Element, settings: EngineSettings): Mapping {
  const called = settings.unpack('calledElement').take('processId') ?? call.calledElement ?? ''
  const inFile = [...keys].find(([{ id }]) => id === called.split(':').at(-1))?.[1]
  const workflow = inFile ?? (/^[\w.:-]+$/.test(called) ? keyFrom(called) : '')
  const choice = inFile || !called ? [] : [`Choose the workflow that stands for ${quote(called)}.`]
  return { kind: 'subworkflow', config: { workflow }, todo: [...choice, 'Give it the input that it needs.'] }
}

function oddityOf(activity: Element): string | undefined {
  const { triggeredByEvent, isForCompensation, startQuantity = 1, completionQuantity = 1 } = activity
  if (triggeredByEvent)
    return 'An event sub-process has no counterpart: no event starts a path. Connect it, or delete it.'
  if (isForCompensation) return 'Compensation has no counterpart. Lead a failure path here, or use a clean-up workflow.'
  if (is(activity, 'Transaction')) return 'A transaction has no counterpart: nothing in here is undone when it fails.'
  if (is(activity, 'AdHocSubProcess')) return 'An ad-hoc sub-process has no counterpart: here, all of its steps run.'
  if (startQuantity > 1 || completionQuantity > 1) {
    return `It takes ${startQuantity} tokens and gives ${completionQuantity}, which has no counterpart.`
  }
  return undefined
}
