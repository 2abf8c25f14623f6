import { CalendarClock, Globe, type LucideIcon, Webhook } from 'lucide-react'
import type { Source } from '@/lib/nodes/built-in'

export const sourceIcons: Record<Source, LucideIcon> = { webhook: Webhook, schedule: CalendarClock, public_form: Globe }
