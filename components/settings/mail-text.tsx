import { Fragment, type ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

interface MailTextProps {
  to: string[]
  cc: string[]
  replyTo: string[]
  subject?: string
  text: string
  bodyClassName?: string
}

/** A mail's addresses and body, always as text. */
export function MailText({ to, cc, replyTo, subject, text, bodyClassName }: MailTextProps): ReactNode {
  const lines = { To: to.join(', '), Cc: cc.join(', '), 'Reply to': replyTo.join(', '), Subject: subject }
  return (
    <div className="wrap-anywhere min-w-0 overflow-hidden rounded-md border">
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-0.5 bg-muted px-3 py-2">
        {Object.entries(lines)
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <Fragment key={label}>
              <dt className="text-muted-foreground">{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
      </dl>
      {text.trim() && (
        <p
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus
          tabIndex={0}
          className={cn('-outline-offset-2 overflow-y-auto whitespace-pre-wrap border-t px-3 py-2.5', bodyClassName)}
        >
          {text.trimEnd()}
        </p>
      )}
    </div>
  )
}
