// Why a single sign-on can fail. Only the name goes into the address, so a link cannot put words on the page.
const signOnRefusals = {
  unreachable: 'The identity provider could not be reached. Try again, or tell an admin.',
  stale: 'This sign-in took too long, or began in another browser. Try again.',
  denied: 'The identity provider did not let you in.',
  failed: 'The identity provider’s answer was not accepted. An admin finds the cause in the server’s log.',
  no_email: 'The identity provider did not tell your email address. Ask an admin.',
  unverified: 'The identity provider has not verified your email address. Verify it there, or ask an admin.',
  no_account: 'You have no account here yet. Ask an admin to add you.',
  other_identity: 'Your email address belongs to an account that somebody else signs in to. Ask an admin.',
  deactivated: 'This account has been deactivated. Ask an admin.',
  too_many_groups: 'You are in more groups than can be taken over. Ask an admin to have the provider send fewer.',
}

export type SignOnRefusal = keyof typeof signOnRefusals

export function explainRefusal(name: unknown): string | undefined {
  return Object.entries(signOnRefusals).find(([known]) => known === name)?.[1]
}
