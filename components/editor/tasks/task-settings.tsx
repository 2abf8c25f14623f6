// The settings that an Approval and an Input share.
import type { ReactNode } from 'react'
import { Switch } from '@/components/ui/switch'
import { limits } from '@/lib/limits'
import { configure } from '@/lib/workflow/edits'
import { DurationSetting, SettingField, SwitchSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { useScope } from '../settings/scope'
import { useEditor, useSession } from '../state/context'
import { Assignees } from './assignees'
import { describeCalendar, firstCalendar } from './calendar'

export function TaskTitle({ placeholder }: { placeholder: string }): ReactNode {
  return (
    <FormulaSetting
      path={['title']}
      label="Title"
      language="text"
      optional
      placeholder={placeholder}
      help="What the inbox and the mail show. Left empty, it is the node's name."
    />
  )
}

export function Timing(): ReactNode {
  const { settings } = useScope()
  const wholeDays = settings.workingHours === true
  return (
    <>
      <DurationSetting
        path={['remindEvery']}
        label="Remind every"
        placeholder="Never"
        wholeDays={wholeDays}
        help={settings.remindEvery !== undefined && `At most ${limits.remindersPerTask} times.`}
      />
      <DurationSetting path={['escalateAfter']} label="Escalate after" placeholder="Never" wholeDays={wholeDays} />
      {settings.escalateAfter !== undefined && (
        <Assignees
          setting="escalateTo"
          title="Escalate to"
          noun="Recipient"
          help="With nobody here, it goes to the manager of each person who has not answered. They can still answer too."
        />
      )}
      <DurationSetting
        path={['timeout']}
        label="Time limit"
        wholeDays={wholeDays}
        help="After it, the step leaves by its timeout port, or fails if that has no edge."
      />
      <WorkingHours />
      <SwitchSetting path={['allowReassign']} label="Assignees may reassign the task" fallback />
    </>
  )
}

function WorkingHours(): ReactNode {
  const session = useSession()
  const { index, settings } = useScope()
  const calendar = useEditor(({ history }) => history.present.file.settings.calendar)
  const isOn = settings.workingHours === true

  function toggle(checked: boolean): void {
    session.edit((file) => {
      const changed = configure(file, index, ['workingHours'], checked || undefined)
      return checked && calendar === undefined
        ? { ...changed, settings: { ...file.settings, calendar: firstCalendar() } }
        : changed
    })
  }

  return (
    <SettingField
      path={['workingHours']}
      label="Count working hours only"
      inline
      help={isOn && `${describeCalendar(calendar)} Change that in the workflow's settings.`}
    >
      <Switch checked={isOn} onCheckedChange={toggle} />
    </SettingField>
  )
}
