import type { Metadata } from 'next'
import { connection } from 'next/server'
import type { ReactNode } from 'react'
import { ForgotPasswordForm } from '@/components/auth/forgot-password-form'
import { QuietLink } from '@/components/auth/quiet-link'
import { AuthFrame } from '@/components/shell/auth-frame'
import { canMailResets } from '@/lib/server/services/users/reset-password'

export const metadata: Metadata = { title: 'Forgot your password?' }

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  await connection()
  const canMail = canMailResets()
  return (
    <AuthFrame
      title="Forgot your password?"
      description={
        canMail
          ? 'Get a link by mail to choose a new one.'
          : 'No mail server is set up here, so a link cannot be mailed to you. Ask an admin, who can give you one.'
      }
      footer={<QuietLink href="/sign-in">Back to sign-in</QuietLink>}
    >
      {canMail && <ForgotPasswordForm />}
    </AuthFrame>
  )
}
