import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { portLabel } from '@/components/canvas/node-card'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Select } from '@/components/ui/select'
import { Textarea } from '@/components/ui/textarea'
import { limits } from '@/lib/limits'
import { formatBytes, type Json, JsonError, measure, parseJson, writeJson } from '@/lib/value'
import type { Pin } from '@/lib/workflow/file'

/** A pin stands this deep in the workflow file, whose own depth is limited. */
const DEPTH_IN_FILE = 4

export function refusePin({ output }: Pin): string | undefined {
  const { size, depth } = measure(output ?? null)
  if (size > limits.pinBytes) return `A pinned output can hold at most ${formatBytes(limits.pinBytes)}.`
  const deepest = limits.valueDepth - DEPTH_IN_FILE
  return depth > deepest ? `A pinned output can be nested at most ${deepest} deep.` : undefined
}

interface OutputDialogProps {
  trigger: ReactNode
  title: string
  description: string
  submitLabel: string
  /** What it starts with. With no output, none is asked for. */
  pin: Pin
  /** The ways out to choose from. */
  ports?: string[]
  onSave(pin: Pin): unknown
}

/** Asks for a node's result. */
export function OutputDialog({ pin, ports = [], onSave, ...dialog }: OutputDialogProps): ReactNode {
  const save = useMutation({
    mutationFn: async (read: ReadControl) => {
      const given = {
        ...(pin.output !== undefined && { output: readOutput(read('output')) }),
        ...(ports.length > 1 && { port: read('port') }),
      }
      const refusal = refusePin(given)
      if (refusal) throw new Error(refusal)
      onSave(given)
    },
  })
  return (
    <FormDialog {...dialog} change={save}>
      {() => (
        <>
          {ports.length > 1 && (
            <Field label="Leaves by">
              <Select name="port" defaultValue={pin.port}>
                {ports.map((port) => (
                  <option key={port} value={port}>
                    {portLabel(port)}
                  </option>
                ))}
              </Select>
            </Field>
          )}
          {pin.output !== undefined && (
            <Field label="Output" help="JSON, such as a reply pasted from the service's documentation.">
              <Textarea
                name="output"
                rows={12}
                spellCheck={false}
                className="font-mono"
                defaultValue={writeJson(pin.output, { pretty: true })}
              />
            </Field>
          )}
        </>
      )}
    </FormDialog>
  )
}

function readOutput(text: string): Json {
  try {
    return parseJson(text.trim() || 'null')
  } catch (error) {
    throw error instanceof JsonError ? new Error(`This is not valid JSON: ${error.message}`) : error
  }
}
