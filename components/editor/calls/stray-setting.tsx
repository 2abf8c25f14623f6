import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import type { SettingPath } from '@/lib/workflow/setting-path'
import { useScope, useSetting } from '../settings/scope'

/** A setting that has no control in this kind of call. It shows only while the checks object to it. */
export function StraySetting({ path }: { path: SettingPath }): ReactNode {
  const { value, set } = useSetting(path)
  const problem = useScope().findings.find(({ setting, isWarning }) => setting === path.join('.') && !isWarning)
  if (!problem || value === undefined) return null
  const remove = (
    <Button size="sm" onClick={() => set(undefined)}>
      Remove it
    </Button>
  )
  return (
    <div data-setting={path.join('.')}>
      <Callout tone="danger" action={remove}>
        {problem.message}
      </Callout>
    </div>
  )
}
