// The calls under /api/auth, which set and clear the sign-in cookie.
import { CallError, UNREACHABLE } from './client'

const explanations: Record<string, string> = {
  INVALID_EMAIL_OR_PASSWORD: 'The email or the password is wrong.',
  INVALID_PASSWORD: 'This is not your current password.',
}

async function post(path: string, body: object): Promise<void> {
  const response = await fetch(`/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).catch(() => null)
  if (response?.ok) return
  const refusal: { code?: string; message?: string } | null = await response?.json().catch(() => null)
  if (!refusal?.message) throw new CallError(UNREACHABLE)
  const code = refusal.code ?? 'refused'
  throw new CallError({ code, message: explanations[code] ?? refusal.message })
}

export function signIn(email: string, password: string): Promise<void> {
  return post('sign-in/email', { email: email.trim(), password })
}

export function signOut(): Promise<void> {
  return post('sign-out', {})
}

export function changePassword(currentPassword: string, newPassword: string): Promise<void> {
  return post('change-password', { currentPassword, newPassword, revokeOtherSessions: true })
}

export function signInPath(next: string): string {
  return `/sign-in?next=${encodeURIComponent(next)}`
}
