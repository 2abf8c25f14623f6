import { ChoiceSetting } from '../settings/controls'
import type { KindView } from './view'

const modes = { all: 'All paths have arrived', first: 'The first path arrives' }

export const merge: KindView = {
  group: 'Flow',
  summary: ({ mode }) => (mode === 'first' ? 'Goes on with the first' : 'Waits for all paths'),
  Form: ({ config: { mode } }) => (
    <ChoiceSetting
      path={['mode']}
      label="Go on when"
      options={modes}
      fallback="all"
      help={mode === 'first' ? 'The other paths are then cancelled.' : 'A path that was not taken is not waited for.'}
    />
  ),
}
