import type { ReactNode } from 'react'
import { refuseName } from '@/lib/workflow/edit-rules'
import { freeName } from '@/lib/workflow/edits'
import { renameVariable } from '@/lib/workflow/renames'
import { RecordSetting } from '../settings/list'
import { useRename } from '../settings/use-rename'
import { ValueSetting } from '../settings/value'

export function Variables(): ReactNode {
  const rename = useRename()
  return (
    <RecordSetting
      path={['vars']}
      title="Variables"
      noun="Variable"
      help="Each request has its own. An Update changes them, and any node reads them as vars.name."
      blank={(taken) => [freeName('variable', taken), 0]}
      refuseName={refuseName}
      rename={(from, to) => rename((file) => renameVariable(file, from, to))}
    >
      {(path, value) => <ValueSetting path={path} label="First value" value={value} />}
    </RecordSetting>
  )
}
