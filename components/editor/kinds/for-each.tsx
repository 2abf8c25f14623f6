import { limits } from '@/lib/limits'
import { NumberSetting, upTo } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

export const forEach: KindView = {
  group: 'Containers',
  summary: ({ items }) => (textOf(items) ? `Each of ${textOf(items)}` : 'No list yet'),
  Form: () => (
    <>
      <FormulaSetting
        path={['items']}
        label="Items"
        language="expression"
        placeholder="input.lines"
        help={
          <>
            A list. The nodes inside read each one as <code>item</code>, and its place, from 0, as <code>index</code>.
          </>
        }
      />
      <FormulaSetting
        path={['collect']}
        label="Collect"
        language="expression"
        optional
        seesIteration
        rows={3}
        placeholder="{ id: item.id }"
        help="Optional. What to keep of each iteration. It can read the nodes inside. The values become the step's results, in the order of the items."
      />
      <NumberSetting
        path={['concurrency']}
        label="Items at once"
        placeholder={String(limits.forEachItemsAtOnce.default)}
        help={`${upTo(limits.forEachItemsAtOnce)} With 1, they run one after another.`}
      />
      <NumberSetting
        path={['maxIterations']}
        label="Maximum items"
        placeholder={String(limits.forEachItems.default)}
        help={`${upTo(limits.forEachItems)} A longer list fails the step before its first item.`}
      />
    </>
  ),
}
