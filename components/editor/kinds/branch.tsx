import { limits } from '@/lib/limits'
import { NumberSetting } from '../settings/controls'
import type { KindView } from './view'

export const branch: KindView = {
  group: 'Flow',
  summary: ({ concurrency }) => (typeof concurrency === 'number' ? `${concurrency} at a time` : 'All paths at once'),
  Form: () => (
    <NumberSetting
      path={['concurrency']}
      label="Paths at once"
      placeholder="All"
      help={`Each edge starts a path. Up to ${limits.branchPathsAtOnce.max}, or leave it empty for no limit.`}
    />
  ),
}
