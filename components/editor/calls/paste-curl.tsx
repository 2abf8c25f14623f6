import { ClipboardPaste } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { type ConnectionPrefill, NewConnectionDialog } from '@/components/connections/new-connection-dialog'
import { useAbilities } from '@/components/shell/abilities'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/textarea'
import { CurlError, type PastedCall, readCurl } from '@/lib/curl'
import { pathUnder, withRequest } from '@/lib/nodes/call/retarget'
import type { Catalog } from '@/lib/workflow/catalog'
import { MONO } from '../settings/controls'
import { textOf, useScope } from '../settings/scope'
import { useEditor } from '../state/context'
import { useReconfigure } from './use-reconfigure'

interface Route {
  name: string
  title: string
  url: string
}

export function PasteCurl(): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button size="sm" className="w-fit" onClick={() => setIsOpen(true)}>
        <ClipboardPaste />
        Paste curl
      </Button>
      {isOpen && <CurlDialog onClose={() => setIsOpen(false)} />}
    </>
  )
}

function CurlDialog({ onClose }: { onClose(): void }): ReactNode {
  const reconfigure = useReconfigure()
  const can = useAbilities()
  const present = textOf(useScope().settings.connection)
  const { connections } = useEditor((state) => state.catalog)
  const workflow = useEditor(({ summary }) => summary.key)
  const [isConnecting, setIsConnecting] = useState(false)
  const [command, setCommand] = useState('')
  const { call, refusal } = useMemo(() => tryReading(command), [command])
  const route = call && routeFor(call, connections, present)

  function use(through: Omit<Route, 'title'> | undefined): void {
    if (!call) return
    reconfigure((config) =>
      withRequest(config, { ...call.settings, ...(through && { connection: through.name, url: through.url }) }),
    )
    onClose()
  }

  if (isConnecting && call) {
    return (
      <NewConnectionDialog
        prefill={{ ...prefillFor(call), workflow }}
        onCreated={({ name, address }) =>
          use({ name, url: pathUnder(address, call.settings.url) ?? call.settings.url })
        }
        onClose={() => setIsConnecting(false)}
      />
    )
  }
  const offersConnection = can.author && call?.signIn && !route
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Paste curl"
      description="The command replaces what this Action sends."
      footer={
        <>
          <DialogClose>
            <Button>Cancel</Button>
          </DialogClose>
          <Button variant={offersConnection ? undefined : 'primary'} disabled={!call} onClick={() => use(route)}>
            {offersConnection ? 'Fill in without them' : 'Fill in the Action'}
          </Button>
          {offersConnection && (
            <Button variant="primary" onClick={() => setIsConnecting(true)}>
              Create a connection
            </Button>
          )}
        </>
      }
    >
      <div className="grid grid-cols-1 gap-3">
        <Field label="Command" error={refusal} help="From a service's documentation, or a browser's “Copy as cURL”.">
          <Textarea
            rows={7}
            spellCheck={false}
            autoComplete="off"
            placeholder="curl https://api.example.com/orders --json '{…}'"
            className={MONO}
            value={command}
            onChange={({ target }) => setCommand(target.value)}
          />
        </Field>
        {call && (
          <p className="wrap-anywhere rounded-md bg-muted px-2.5 py-1.5 font-mono text-xs">
            {call.settings.method} {call.settings.url}
          </p>
        )}
        {call && call.credentials.length > 0 && (
          <Callout tone={route ? 'info' : 'warning'} title="Credentials stay out of the workflow">
            Left out: {call.credentials.join(', ')}.{' '}
            {route ? `The call goes through the connection “${route.title}”.` : 'A connection keeps them encrypted.'}
          </Callout>
        )}
        {call && call.notes.length > 0 && (
          <Callout tone="warning" title="Not taken as it is">
            <ul className="grid gap-1">
              {call.notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </Callout>
        )}
      </div>
    </Dialog>
  )
}

function prefillFor({ settings: { url }, signIn }: PastedCall): ConnectionPrefill {
  const { origin = '', hostname = '' } = URL.canParse(url) ? new URL(url) : {}
  return { title: hostname, settings: { kind: 'http', baseUrl: origin, auth: signIn?.auth }, secrets: signIn?.secrets }
}

function tryReading(command: string): { call?: PastedCall; refusal?: string } {
  try {
    return command.trim() ? { call: readCurl(command) } : {}
  } catch (error) {
    if (error instanceof CurlError) return { refusal: error.message }
    throw error
  }
}

/** The Action's own connection, if the URL is under it. Another is taken only for a call that needs credentials. */
function routeFor(
  { settings, credentials }: PastedCall,
  connections: Catalog['connections'],
  present: string,
): Route | undefined {
  const routes = Object.entries(connections).flatMap(([name, { kind, title, address }]) => {
    const url = kind === 'http' ? pathUnder(address, settings.url) : undefined
    return url === undefined ? [] : { name, title, url }
  })
  return routes.find(({ name }) => name === present) ?? (credentials.length > 0 ? routes[0] : undefined)
}
