import { toast } from 'sonner'
import { nameOfSetting } from '@/lib/checks/setting-names'
import { counted } from '@/lib/counted'
import type { Doubt } from '@/lib/expression/rename'
import type { Parts } from '@/lib/workflow/edits'
import { nameOf, type WorkflowFile } from '@/lib/workflow/file'
import type { Leftover } from '@/lib/workflow/rename-reads'
import type { Renamed } from '@/lib/workflow/renames'
import { useSession } from '../state/context'
import { useCommands } from '../state/use-commands'

const MOST_LISTED = 4
const SHOWN_MS = 20_000
const reasons: Record<Doubt, string> = {
  unparsed: 'does not parse',
  computed: 'reads by a computed key',
  whole: 'passes the data on whole, now with the new name',
}

/** Makes a rename one step of the history, and tells the author what may not have followed. */
export function useRename(): (rename: (file: WorkflowFile) => Renamed, select?: Parts) => void {
  const session = useSession()
  const { goTo } = useCommands()
  return (rename, select) => {
    const { file, leftovers } = rename(session.file)
    session.edit(() => file, { select })
    const [first] = leftovers
    if (!first) return
    const listed = leftovers.slice(0, MOST_LISTED).map((leftover) => describe(file, leftover))
    if (leftovers.length > MOST_LISTED) listed.push(`And ${leftovers.length - MOST_LISTED} more.`)
    toast.warning(`Renamed, with ${counted(leftovers.length, 'setting')} to check`, {
      id: 'leftovers',
      description: listed.join(' '),
      duration: SHOWN_MS,
      action: { label: 'Show', onClick: () => goTo(first) },
    })
  }
}

function describe(file: WorkflowFile, { node: id, setting, doubt }: Leftover): string {
  const node = file.nodes.find((candidate) => candidate.id === id)
  const place = node
    ? `"${nameOf(node)}", ${nameOfSetting(node.config, setting)}`
    : `the workflow's settings, ${nameOfSetting(file.settings, setting.replace(/^settings\./, ''))}`
  return `In ${place} ${reasons[doubt]}.`
}
