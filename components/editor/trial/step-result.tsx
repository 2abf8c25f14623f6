import { RotateCcw } from 'lucide-react'
import type { ReactNode } from 'react'
import { FilesIn } from '@/components/forms/files-in'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CodeBlock } from '@/components/ui/code-block'
import { JsonView } from '@/components/ui/json-view'
import type { Rehearsal } from '@/lib/trial/rehearse'
import type { TracedStep } from '@/lib/trial/trace'
import { CallText } from './call-text'
import { useTrial } from './context'
import { StepMail } from './mail-in-place'

/** All that one step of a test gave. */
export function StepResult({ step, run }: { step: TracedStep; run: Rehearsal }): ReactNode {
  const trial = useTrial()
  const { key, error, reason, writes, logs, call, mail, kind, status } = step
  const record = run.recording.steps[key]
  const isOpen = status === 'running' || status === 'waiting'
  const output = kind === 'end' ? run.closing?.output : step.output
  const wasSupplied = !isOpen && (call || mail ? record?.result : record?.replies?.length)
  const undoing = call ? 'Forget this reply' : 'Take the answer back'

  return (
    <>
      {error && (
        <Callout tone="danger" title={error.message}>
          {error.detail && <p className="whitespace-pre-wrap font-mono text-xs">{error.detail}</p>}
        </Callout>
      )}
      {reason && <p className="wrap-anywhere text-muted-foreground">{reason}</p>}
      {output !== undefined && <JsonView value={output} openDepth={3} />}
      {output !== undefined && <FilesIn value={output} />}
      {writes && writes.length > 0 && (
        <Part title="Changes to variables">
          {writes.map(({ name, op, value }, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: one variable can be changed twice, and the list never changes
            <JsonView key={place} value={{ [op === 'set' ? name : `${name} (${op})`]: value }} />
          ))}
        </Part>
      )}
      {kind === 'function' && !isOpen && (
        <Part title="Console">
          {logs ? <CodeBlock>{logs}</CodeBlock> : <p className="text-muted-foreground">The script logged nothing.</p>}
        </Part>
      )}
      {call && !isOpen && (
        <Part title="Call">
          <CallText call={call} />
        </Part>
      )}
      {mail && !isOpen && (
        <Part title="Mail">
          <StepMail mail={mail} />
        </Part>
      )}
      {wasSupplied ? (
        <Button size="sm" className="w-fit" onClick={() => trial.forget(run, key)}>
          <RotateCcw />
          {mail ? 'Stop here again' : undoing}
        </Button>
      ) : null}
    </>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-1.5">
      <h4 className="text-xs font-medium text-muted-foreground">{title}</h4>
      {children}
    </section>
  )
}
