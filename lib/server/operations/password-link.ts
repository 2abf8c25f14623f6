import { isDemoPerson } from '../../demo-people'
import { openMasterKey } from '../auth/master-key'
import { PasswordLinks } from '../auth/password-links'
import { forgetTries } from '../auth/tries'
import type { Db } from '../db/types'
import { audit } from '../services/audit/record'
import { Refusal } from './refusal'
import { COMMAND_LINE, requireCurrentFormat, type Site, withStoredData } from './stored-data'

const ADMINS_LISTED = 10

export interface ResetLink {
  email: string
  url: string
  expiresAt: string
}

/** The old password holds until the link is used. */
export function makeResetLink(site: Site, given: string): Promise<ResetLink> {
  const { config } = site
  if (config.signOn?.isOnlyWay) {
    throw new Refusal('refused', 'Passwords are switched off. Unset THROUGHLINE_OIDC_ONLY, here and for the server.')
  }
  const email = given.trim().toLowerCase()

  return withStoredData(site, 'shared', async (data) => {
    const { db } = data
    requireCurrentFormat(data, site)
    const user = await db.user.findUnique({ where: { email } })
    if (!user || user.banned) {
      const cause = user ? `${email} is deactivated.` : `Nobody has the email ${email}.`
      throw new Refusal('refused', `${cause} ${await describeAdmins(db)}`)
    }
    if (isDemoPerson(user)) throw new Refusal('refused', `${email} is of the demo company, and cannot sign in.`)

    const links = new PasswordLinks(config.publicUrl, (await openMasterKey(config, data)).secret)
    return db.$transaction(async (transaction) => {
      const { id, expiresAt } = await links.issue(transaction, user.id, 'reset')
      await forgetTries(transaction)
      await audit(transaction, COMMAND_LINE, { action: 'password_link_made', target: email })
      return { email, url: links.urlOf(id), expiresAt: expiresAt.toISOString() }
    })
  })
}

async function describeAdmins(db: Db): Promise<string> {
  const where = { role: 'admin', banned: false }
  const admins = await db.user.findMany({ where, orderBy: { email: 'asc' }, take: ADMINS_LISTED })
  if (admins.length === 0) return 'There is no admin yet: the server prints a set-up link as it starts.'
  return `Admins: ${admins.map(({ email }) => email).join(', ')}`
}
