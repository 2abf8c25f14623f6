import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { member } from '@/lib/expression/spelling'
import { describeDuration, parseDuration } from '@/lib/nodes/duration'
import { DurationSetting } from '../settings/controls'
import { Section } from '../settings/list'
import { textOf, useScope } from '../settings/scope'
import { useEditor } from '../state/context'
import type { KindView } from './view'

export const callback: KindView = {
  group: 'Steps',
  summary: ({ timeout }) => {
    const ms = parseDuration(textOf(timeout))
    return ms === undefined ? 'Waits for a call' : `Waits up to ${describeDuration(ms)}`
  },
  Form: CallbackForm,
}

function CallbackForm(): ReactNode {
  const { index } = useScope()
  const id = useEditor(({ history }) => history.present.file.nodes[index]?.id ?? '')
  const url = member('callbacks', id)
  return (
    <>
      <Section
        title="Callback URL"
        help={
          <>
            Send it to the other system from an earlier Action. That system answers with a POST, which later nodes read
            as <code>{member('steps', id)}.body</code>. The URL is a secret, and needs no other credential.
          </>
        }
      >
        <Expression source={url} label="Copy the callback expression" />
      </Section>
      <Section
        title="Progress URL"
        help="Optional. The same URL plus /progress. A JSON object that is posted there shows on the Progress Path, and the step goes on waiting."
      >
        <Expression source={`${url} + '/progress'`} label="Copy the progress expression" />
      </Section>
      <DurationSetting
        path={['timeout']}
        label="Time limit"
        help="After it, the step leaves by its timeout port, or fails if that has no edge."
      />
    </>
  )
}

function Expression({ source, label }: { source: string; label: string }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-2 rounded-md bg-muted py-0.5 pr-0.5 pl-2.5">
      <code className="wrap-anywhere font-mono text-xs">{source}</code>
      <CopyButton value={source} label={label} />
    </div>
  )
}
