import { Check, CornerUpLeft, type LucideIcon, X } from 'lucide-react'
import type { Tone } from '@/components/ui/tone'
import type { Decision } from '@/lib/nodes/kind'

interface DecisionLook {
  /** On the button. */
  command: string
  /** In the history. */
  outcome: string
  tone: Tone
  icon: LucideIcon
}

export const decisionLook: Record<Decision, DecisionLook> = {
  approve: { command: 'Approve', outcome: 'approved', tone: 'success', icon: Check },
  reject: { command: 'Reject', outcome: 'rejected', tone: 'danger', icon: X },
  send_back: { command: 'Send back', outcome: 'sent back', tone: 'warning', icon: CornerUpLeft },
  submit: { command: 'Submit', outcome: 'filled it in', tone: 'success', icon: Check },
}
