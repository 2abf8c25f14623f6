// Written by scripts/write-kinds.ts from lib/nodes/registry.ts. Do not edit.
// biome-ignore-all format: it is generated
// biome-ignore-all assist/source/organizeImports: it is generated
import { type LucideIcon, Zap, UserCheck, ClipboardPen, Globe, Database, Mail, Code, Signpost, GitFork, Merge, Variable, Braces, Table2, Eraser, Repeat, RefreshCw, ShieldCheck, Workflow, Timer, Webhook, Flag, CircleStop } from 'lucide-react'
import type { Family } from '@/lib/nodes/kind'
import type { KindName } from '@/lib/nodes/registry'

export const looks: Record<KindName, { icon: LucideIcon; family: Family }> = {
  trigger: { icon: Zap, family: 'boundary' },
  approval: { icon: UserCheck, family: 'people' },
  input: { icon: ClipboardPen, family: 'people' },
  action: { icon: Globe, family: 'outside' },
  query: { icon: Database, family: 'outside' },
  email: { icon: Mail, family: 'outside' },
  function: { icon: Code, family: 'data' },
  decision: { icon: Signpost, family: 'flow' },
  branch: { icon: GitFork, family: 'flow' },
  merge: { icon: Merge, family: 'flow' },
  update: { icon: Variable, family: 'data' },
  mapper: { icon: Braces, family: 'data' },
  table: { icon: Table2, family: 'data' },
  purge: { icon: Eraser, family: 'data' },
  for_each: { icon: Repeat, family: 'flow' },
  while: { icon: RefreshCw, family: 'flow' },
  sync: { icon: ShieldCheck, family: 'flow' },
  subworkflow: { icon: Workflow, family: 'flow' },
  delay: { icon: Timer, family: 'outside' },
  callback: { icon: Webhook, family: 'outside' },
  end: { icon: Flag, family: 'boundary' },
  stop: { icon: CircleStop, family: 'boundary' },
}
