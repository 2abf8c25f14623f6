import { limits } from '@/lib/limits'
import { httpMethods } from '@/lib/nodes/work'
import { freeName } from '@/lib/workflow/edits'
import { ObjectSetting } from '../formula/object-setting'
import { ChoiceSetting, DurationSetting, NumberSetting, SwitchSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { RecordSetting } from '../settings/list'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

const methods = Object.fromEntries(httpMethods.map((method) => [method, method]))

/** The checks know the rest. An object puts a key of digits first, which would move the row as it is typed. */
function refuseHeaderName(name: string): string | undefined {
  return /^\d*$/.test(name) || /\s/.test(name) ? 'Give a name without spaces, such as Accept.' : undefined
}

export const action: KindView = {
  group: 'Steps',
  summary: ({ method, url }) =>
    textOf(url) ? `${textOf(method) || 'GET'} ${textOf(url).replace(/^https?:\/\//, '')}` : 'No URL yet',
  Form: ({ config: { method = 'GET', body } }) => (
    <>
      <ChoiceSetting path={['method']} label="Method" options={methods} fallback="GET" />
      <FormulaSetting
        path={['url']}
        label="URL"
        language="text"
        usage="url"
        placeholder="https://example.com/{{ input.id }}"
      />
      {(body !== undefined || (method !== 'GET' && method !== 'HEAD')) && (
        <ObjectSetting
          path={['body']}
          label="Body"
          optional
          placeholder="{ amount: input.amount }"
          help="It is sent as JSON."
        />
      )}
      <RecordSetting
        path={['headers']}
        title="Headers"
        noun="Header"
        blank={(taken) => [freeName('X-Header', taken), '']}
        refuseName={refuseHeaderName}
      >
        {(path) => <FormulaSetting path={path} label="Value" language="text" />}
      </RecordSetting>
      <hr className="-mx-4" />
      <DurationSetting
        path={['timeout']}
        label="Time limit"
        fallbackMs={limits.actionDeadlineMs.default}
        help="For all tries together."
      />
      <NumberSetting path={['retries']} label="Retries" placeholder={String(limits.retries.default)} />
      <DurationSetting path={['retryDelay']} label="Wait before a retry" fallbackMs={limits.retryDelayMs.default} />
      <SwitchSetting
        path={['repeatable']}
        label="Safe to repeat"
        fallback={method !== 'POST' && method !== 'PATCH'}
        help="Whether the call may be sent again when it may already have had its effect."
      />
    </>
  ),
}
