/** `.invalid` is reserved: no mail goes there, and single sign-on admits nobody from it. */
export const DEMO_DOMAIN = '@demo.invalid'

export function isDemoPerson({ email }: { email: string }): boolean {
  return email.toLowerCase().endsWith(DEMO_DOMAIN)
}
