import { limits } from '../../limits'
import type { Person } from '../../nodes/kind'
import { describeTime } from './letter'
import type { Message } from './rows'

export function invitationLetter(invited: Person, by: Person, expiresAt: Date): Message {
  return {
    subject: `${by.name} has invited you to Throughline`,
    letter: {
      heading: `Welcome, ${invited.name}`,
      paragraphs: [
        `${by.name} has invited you to Throughline, where you can make requests and answer those of others.`,
        `Choose a password, and from then on sign in as ${invited.email}.`,
      ],
      button: { label: 'Choose a password' },
      footer: `The link works once, until ${describeTime(expiresAt)}.`,
    },
  }
}

export function resetLetter({ email }: Person): Message {
  return {
    subject: 'Reset your Throughline password',
    letter: {
      heading: 'Reset your password',
      paragraphs: [
        `Somebody asked for a new password for ${email}. If that was not you, ignore this mail, and your password stays as it is.`,
      ],
      button: { label: 'Choose a new password' },
      footer: `The link works once, for ${limits.passwordLinkMs.reset / 60_000} minutes.`,
    },
  }
}

export function testLetter(by: Person): Message {
  return {
    subject: 'A test mail from Throughline',
    letter: {
      heading: 'A test mail',
      paragraphs: [`${by.name} sent this to see whether mail arrives. Check that the link leads to your Throughline.`],
      button: { label: 'Open Throughline', path: '/' },
    },
  }
}
