export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger' | 'blocked'

interface ToneClasses {
  /** Readable on every plain surface, and on `soft`. */
  text: string
  soft: string
  border: string
}

export const toneClasses: Record<Tone, ToneClasses> = {
  neutral: { text: 'text-muted-foreground', soft: 'bg-muted', border: 'border-border' },
  info: { text: 'text-info', soft: 'bg-info-soft', border: 'border-info-border' },
  success: { text: 'text-success', soft: 'bg-success-soft', border: 'border-success-border' },
  warning: { text: 'text-warning', soft: 'bg-warning-soft', border: 'border-warning-border' },
  danger: { text: 'text-danger', soft: 'bg-danger-soft', border: 'border-danger-border' },
  blocked: { text: 'text-blocked', soft: 'bg-blocked-soft', border: 'border-blocked' },
}
