// What moving one request and moving many have in common.
import type { UseQueryResult } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { formatCount } from '@/components/progress/trail'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { Loaded } from '@/components/ui/loaded'
import { Select } from '@/components/ui/select'
import { StatusBadge } from '@/components/ui/status-badge'
import type { MovePreview } from '@/lib/engine'
import { useAllVersions } from '@/lib/queries/repair'
import type { VersionView } from '@/lib/server/services/workflows/views'

interface Target {
  versions: UseQueryResult<VersionView[]>
  others: VersionView[]
  version: number | undefined
  choose(version: number): void
}

/** The version to move to: the live one at first, or else the newest. */
export function useTarget(workflow: string, from: number): Target {
  const versions = useAllVersions(workflow)
  const [chosen, choose] = useState<number>()
  const others = versions.data?.filter(({ version }) => version !== from) ?? []
  const suggested = others.find(({ isLive }) => isLive) ?? others[0]
  return { versions, others, version: chosen ?? suggested?.version, choose }
}

/** Its children are shown once there is a version to move to. */
export function TargetField({ target, children }: { target: Target; children: ReactNode }): ReactNode {
  const { versions, others, version, choose } = target
  return (
    <Loaded query={versions}>
      {() =>
        version === undefined ? (
          <Callout title="There is no other version">Change the workflow and publish it first.</Callout>
        ) : (
          <>
            <Field label="Move to" help={others.find((other) => other.version === version)?.note}>
              <Select value={version} onChange={(event) => choose(Number(event.target.value))}>
                {others.map((other) => (
                  <option key={other.version} value={other.version}>
                    Version {other.version}
                    {other.isLive && ' (live)'}
                  </option>
                ))}
              </Select>
            </Field>
            {children}
          </>
        )
      }
    </Loaded>
  )
}

/** What a move would do to requests that it does not refuse. */
export function MoveEffects({ moves }: { moves: MovePreview[] }): ReactNode {
  const places = Map.groupBy(
    moves.flatMap(({ steps }) => steps),
    ({ node, name, status }) => `${node} ${name} ${status}`,
  )
  const passed = [...new Set(moves.flatMap((move) => move.passed))]
  const isMany = moves.length > 1
  const title = isMany ? 'Where they stand' : 'Where it stands'
  if (moves.length === 0) return null
  return (
    <>
      <div className="grid grid-cols-1 gap-1.5">
        <h3 className="font-medium">{title}</h3>
        <ul aria-label={title} className="divide-y rounded-lg border">
          {[...places].map(
            ([key, [step, ...more]]) =>
              step && (
                <li key={key} className="flex flex-wrap items-center gap-2 px-3 py-2">
                  <span className="wrap-anywhere min-w-0 flex-1 max-sm:basis-full">
                    {step.name}
                    {isMany && <span className="text-muted-foreground"> × {formatCount(more.length + 1)}</span>}
                  </span>
                  {step.isChanged ? <Badge tone="info">Settings changed</Badge> : <Badge>Same settings</Badge>}
                  <StatusBadge status={step.status} />
                </li>
              ),
          )}
        </ul>
      </div>
      {passed.length > 0 && (
        <Callout tone="warning" title={`New steps that ${isMany ? 'some are' : 'it is'} already past`}>
          These will not run{isMany && ' for them'}: {passed.join(', ')}.
        </Callout>
      )}
      {moves.some(({ steps }) => steps.some(({ status }) => status === 'blocked')) && (
        <Field inline label="Retry blocked steps afterwards" help="A call that may have happened stays blocked.">
          <Checkbox name="retry" defaultChecked />
        </Field>
      )}
    </>
  )
}

export function readMoveOptions(read: ReadControl): { reason: string; retry: boolean } {
  return { reason: read('reason'), retry: read('retry') !== '' }
}
