// Loop and multi-instance markers.
import { limits } from '../limits'
import type { WorkflowNode } from '../workflow/file'
import { EngineSettings } from './engine-settings'
import { bodyOf, type Element, is } from './model'
import { nameOf } from './names'
import { addTodo, type Mapping, quote, type Sketch } from './sketch'

export interface Loop extends Mapping {
  /** To be called with the container, once that is there. */
  attach(node: WorkflowNode): void
}

export function loopOf(sketch: Sketch, marker: Element): Loop {
  return is(marker, 'MultiInstanceLoopCharacteristics') ? forEachOf(sketch, marker) : whileOf(sketch, marker)
}

function whileOf(sketch: Sketch, { loopCondition, loopMaximum, testBefore }: Element): Loop {
  const most = Number(loopMaximum) > 0 ? Number(loopMaximum) : undefined
  const config = { condition: '', check: testBefore ? 'before' : 'after', ...(most && { maxIterations: most }) }
  const attach = (node: WorkflowNode): void => {
    const text = bodyOf(loopCondition)
    // At its maximum BPMN's loop is over, where ours would fail.
    const limit = `index + 1 < ${most}`
    if (most && !text)
      addTodo(node, `Write the condition, and end it with && ${limit} to stop at the diagram's maximum.`)
    if (!text) return
    sketch.formulas.push({
      node,
      purpose: most ? `the condition (with && ${limit} for the maximum)` : 'the condition',
      text,
      language: loopCondition?.language,
      write: (expression) => Object.assign(config, { condition: most ? `(${expression}) && ${limit}` : expression }),
    })
  }
  return { kind: 'while', config, attach }
}

function forEachOf(sketch: Sketch, marker: Element): Loop {
  const settings = new EngineSettings(sketch.model, marker).unpack('loopCharacteristics')
  const collection = settings.take('collection') ?? settings.take('inputCollection') ?? nameOf(marker.loopDataInputRef)
  const item = settings.take('elementVariable') ?? settings.take('inputElement') ?? nameOf(marker.inputDataItem)
  const [count, completion] = [bodyOf(marker.loopCardinality), bodyOf(marker.completionCondition)]
  const config = { items: '', concurrency: marker.isSequential ? 1 : limits.forEachItemsAtOnce.max }

  const attach = (node: WorkflowNode): void => {
    const written = collection || count
    sketch.itemNames.set(node.id, item)
    if (!written) return
    sketch.formulas.push({
      node,
      purpose: 'the list of items',
      // A bare name or number means the same in every language.
      text: /^\w+$/.test(written) ? `=${written}` : written,
      language: marker.loopCardinality?.language,
      write: (expression) => Object.assign(config, { items: collection ? expression : `range(${expression})` }),
    })
  }
  const early = completion
    ? [`The diagram ends this loop early when ${quote(completion)}. A For Each runs every item.`]
    : []
  return { kind: 'for_each', config, todo: [...early, ...settings.rest()], attach }
}
