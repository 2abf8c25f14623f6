import { limits } from '@/lib/limits'
import { describeDuration } from '@/lib/nodes/duration'
import { DurationSetting, SwitchSetting } from '../settings/controls'
import type { KindView } from './view'

export const sync: KindView = {
  group: 'Containers',
  summary: ({ failOnError }) => (failOnError === false ? 'Goes on past failures' : 'All or nothing'),
  Form: () => (
    <>
      <DurationSetting
        path={['timeout']}
        label="Time budget"
        fallbackMs={limits.syncBudgetMs.default}
        help={`Shared by all nodes inside, and their retries. Up to ${describeDuration(limits.syncBudgetMs.max)}.`}
      />
      <SwitchSetting
        path={['failOnError']}
        label="Fail when a node inside fails"
        fallback
        help="Switched off, a failure ends only its own path."
      />
      <ul className="grid list-disc gap-1 rounded-lg bg-muted py-2.5 pr-3 pl-7 text-xs text-muted-foreground">
        <li>One run takes at most {limits.syncNodes} nodes. None may wait for a person, a timer or a callback.</li>
        <li>Changes to variables count only if the block succeeds. Calls that went out are not undone.</li>
        <li>
          Straight after a Trigger or an Input, it runs while the submitter waits, and an error goes back to the form.
        </li>
      </ul>
    </>
  ),
}
