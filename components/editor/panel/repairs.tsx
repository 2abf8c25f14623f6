// What a draft holds that neither the canvas nor a form can show. It stays in the draft until it is removed here.
import { memo, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { writeJson } from '@/lib/value'
import type { WorkflowEdge } from '@/lib/workflow/file'
import { edgeKeys } from '@/lib/workflow/keys'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import { FindingIcon } from '../problems'
import { Section } from '../settings/list'
import { useScope } from '../settings/scope'
import { useCommands } from '../state/use-commands'
import { useSettledFile } from './use-settled-file'

function Leftover({ name, detail, onRemove }: { name: string; detail?: string; onRemove(): void }): ReactNode {
  return (
    <div
      data-setting={name}
      className="flex items-center gap-2 rounded-lg border border-danger-border bg-danger-soft py-1.5 pr-1.5 pl-3"
    >
      <code className="wrap-anywhere line-clamp-6 min-w-0 flex-1 text-xs">
        {name}
        {detail && `: ${detail}`}
      </code>
      <Button size="sm" aria-label={`Remove ${name}`} onClick={onRemove}>
        Remove
      </Button>
    </div>
  )
}

export function Misfits({ paths }: { paths: SettingPath[] }): ReactNode {
  const { settings, write } = useScope()
  if (paths.length === 0) return null
  return (
    <Section title="Settings that do not fit" help="These are unknown, or of the wrong type.">
      {paths.map((path) => (
        <Leftover
          key={writeJson(path)}
          name={path.join('.')}
          detail={writeJson(readAt(settings, path))}
          onRemove={() => write(path, undefined)}
        />
      ))}
    </Section>
  )
}

/** Those of one node, or with no `touching` all of them. */
export const LooseEdges = memo(function LooseEdges({ touching }: { touching?: string }): ReactNode {
  const { nodes, edges } = useSettledFile('any')
  const { remove } = useCommands()
  const ids = new Set(nodes.map(({ id }) => id))
  const loose = edges.filter(
    ({ from, to }) =>
      !(ids.has(from) && ids.has(to)) && (touching === undefined || from === touching || to === touching),
  )
  if (loose.length === 0) return null
  return (
    <Section title="Loose edges" help="A node that these name is not in the workflow.">
      {edgeKeys(loose).map((key, index) => {
        const { from, to } = loose[index] as WorkflowEdge
        return <Leftover key={key} name={`${from} → ${to}`} onRemove={() => remove({ edges: [key] })} />
      })}
    </Section>
  )
})

/** What the checks say that is about no one setting. It stands last, so that the form does not jump as it is filled in. */
export function GeneralFindings(): ReactNode {
  const findings = useScope().findings.filter(({ setting }) => setting === undefined)
  if (findings.length === 0) return null
  return (
    <Section title="Before you publish" data-setting="">
      {findings.map(({ message, isWarning }) => (
        <p key={message} className="wrap-anywhere flex gap-2">
          <FindingIcon isWarning={isWarning} className="mt-0.75" />
          {message}
        </p>
      ))}
    </Section>
  )
}
