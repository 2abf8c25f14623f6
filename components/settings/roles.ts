import type { Role } from '@/lib/server/auth/actor'

export const roleLook: Record<Role, { label: string; description: string }> = {
  member: { label: 'Member', description: 'Starts requests, answers tasks, and sees the requests they take part in.' },
  author: { label: 'Author', description: 'Also draws and publishes workflows, and sees the output of steps.' },
  admin: { label: 'Admin', description: 'Also sees every request, unblocks steps and manages people.' },
}

export const roleOptions = Object.entries(roleLook).map(([value, look]) => ({ value, ...look }))
