import type { ReactNode } from 'react'
import { Skeleton } from '@/components/ui/skeleton'
import { type Operation, operationKeyOf, operationOf } from '@/lib/nodes/call/operation'
import { withConnection } from '@/lib/nodes/call/retarget'
import { httpMethods } from '@/lib/nodes/work'
import { type JsonObject, own } from '@/lib/value'
import { freeName } from '@/lib/workflow/edits'
import { BodySetting, FreeBodySetting } from '../calls/body-setting'
import { ConnectionSetting } from '../calls/connection-setting'
import { OperationSetting } from '../calls/operation-setting'
import { PagingSetting } from '../calls/paging-setting'
import { ParametersSetting } from '../calls/parameters-setting'
import { PasteCurl } from '../calls/paste-curl'
import { RetrySettings } from '../calls/retry-settings'
import { StraySetting } from '../calls/stray-setting'
import { useReconfigure } from '../calls/use-reconfigure'
import { ChoiceSetting, SwitchSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { RecordSetting } from '../settings/list'
import { textOf, useSetting } from '../settings/scope'
import { useEditor } from '../state/context'
import type { KindView } from './view'

const methods = Object.fromEntries(httpMethods.map((method) => [method, method]))

/** The checks know the rest. An object puts a key of digits first, which would move the row as it is typed. */
function refuseHeaderName(name: string): string | undefined {
  return /^\d*$/.test(name) || /\s/.test(name) ? 'Give a name without spaces, such as Accept.' : undefined
}

function refuseQueryName(name: string): string | undefined {
  return /^\d*$/.test(name) ? 'Give a name, such as limit.' : undefined
}

export const action: KindView = {
  group: 'Steps',
  summary(config, { connections, operations }) {
    const [name, url] = [textOf(config.connection), textOf(config.url).replace(/^https?:\/\//, '')]
    const through = name && `${own(connections, name)?.title ?? name}: `
    if (textOf(config.operation))
      return through + (operationOf(config, operations)?.summary || textOf(config.operation))
    return url || through ? `${through}${textOf(config.method) || 'GET'} ${url || '/'}` : 'No URL yet'
  },
  Form: ActionForm,
}

function ActionForm({ config }: { config: JsonObject }): ReactNode {
  const reconfigure = useReconfigure()
  const { connections, operations } = useEditor((state) => state.catalog)
  const connection = textOf(config.connection)
  const operation = operationOf(config, operations)
  const key = operationKeyOf(config)
  const offersOperations = key !== undefined || Boolean(own(connections, connection)?.operationCount)
  const method = operation?.method ?? config.method
  const givesFile = operation?.reply?.type === 'file' && config.paging === undefined

  return (
    <>
      <ConnectionSetting kind="http" onChoose={(name) => reconfigure((held) => withConnection(held, name))} />
      {offersOperations && <OperationSetting {...{ connection, operation }} />}
      {key === undefined ? <WrittenCall config={config} /> : <DescribedCall key={key} operation={operation} />}
      <RecordSetting
        path={['query']}
        title="Query"
        noun="Query parameter"
        blank={(taken) => [freeName('name', taken), '']}
        refuseName={refuseQueryName}
      >
        {(path) => <FormulaSetting path={path} label="Value" language="text" usage="textOrValue" />}
      </RecordSetting>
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
      <PagingSetting operation={operation} />
      {givesFile ? (
        <p className="text-xs text-muted-foreground">
          This operation replies with a file, which is kept with the request.
        </p>
      ) : (
        <SwitchSetting
          path={['replyAsFile']}
          label="Keep the reply as a file"
          help="For a PDF, an image or an export."
        />
      )}
      <hr className="-mx-4" />
      <RetrySettings />
      <SwitchSetting
        path={['repeatable']}
        label="Safe to repeat"
        fallback={method !== 'POST' && method !== 'PATCH'}
        help="Whether the call may be sent again when it may already have had its effect."
      />
    </>
  )
}

function WrittenCall({ config: { connection, method = 'GET', body } }: { config: JsonObject }): ReactNode {
  return (
    <>
      <StraySetting path={['parameters']} />
      <ChoiceSetting path={['method']} label="Method" options={methods} fallback="GET" />
      <FormulaSetting
        path={['url']}
        label="URL"
        language="text"
        usage="url"
        placeholder={connection ? '/orders/{{ input.id }}' : 'https://example.com/{{ input.id }}'}
      />
      <PasteCurl />
      {(body !== undefined || (method !== 'GET' && method !== 'HEAD')) && <FreeBodySetting />}
    </>
  )
}

/** `operation` is undefined while it is fetched, and if its connection does not have it. */
function DescribedCall({ operation }: { operation?: Operation }): ReactNode {
  const errors = [useSetting(['operation']).error, useSetting(['connection']).error]
  return (
    <>
      {['method', 'url', 'bodyType'].map((name) => (
        <StraySetting key={name} path={[name]} />
      ))}
      {!operation && !errors.some(Boolean) && <Skeleton className="h-16" />}
      {operation && <ParametersSetting operation={operation} />}
      {operation && (operation.body ? <BodySetting body={operation.body} /> : <StraySetting path={['body']} />)}
    </>
  )
}
