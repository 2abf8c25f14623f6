'use client'

import { Pencil, Plus, Trash2, Users } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { useGroupsMatching } from '@/lib/queries/directory'
import { people } from './counts'
import { DeleteGroup, NewGroup, RenameGroup } from './group-dialogs'
import { GroupMembers } from './group-members'

type Opened = { dialog: 'new' } | { dialog: 'members' | 'rename' | 'delete'; name: string }

export function Groups(): ReactNode {
  const [words, setWords] = useState('')
  const [opened, setOpened] = useState<Opened>()
  const close = (): void => setOpened(undefined)
  const list = useGroupsMatching(words)

  const newButton = (
    <Button variant="primary" onClick={() => setOpened({ dialog: 'new' })}>
      <Plus />
      New group
    </Button>
  )
  const empty = (
    <EmptyState
      icon={Users}
      heading="h3"
      title={words ? 'No group matches' : 'No groups yet'}
      description={words ? 'Try other words.' : 'Make one for people who can each answer the same tasks.'}
    />
  )

  return (
    <Card>
      <CardHeader title="Groups" description="A workflow asks a whole group as group:name." actions={newButton} />
      <div className="border-b px-4 py-3">
        <SearchInput label="Search groups" placeholder="Search by name" value={words} onSearch={setWords} />
      </div>
      <PagedList list={list} empty={empty}>
        {(groups) => (
          <Rows aria-label="Groups" className="rounded-t-none">
            {groups.map(({ name, members }) => (
              <Row key={name} className="gap-x-1">
                <RowIcon icon={Users} className="mr-2 max-sm:hidden" />
                <div className="min-w-0 flex-1">
                  <p className="truncate font-medium">{name}</p>
                  <p className="text-xs text-muted-foreground">{people(members)}</p>
                </div>
                <Button
                  size="sm"
                  className="mr-1"
                  aria-label={`Members of ${name}`}
                  onClick={() => setOpened({ dialog: 'members', name })}
                >
                  Members
                </Button>
                {rowActions.map(({ dialog, label, icon: Icon }) => (
                  <Button
                    key={dialog}
                    variant="ghost"
                    size="sm"
                    iconOnly
                    title={label}
                    aria-label={`${label} ${name}`}
                    onClick={() => setOpened({ dialog, name })}
                  >
                    <Icon className="size-3.5" />
                  </Button>
                ))}
              </Row>
            ))}
          </Rows>
        )}
      </PagedList>
      {opened?.dialog === 'new' && <NewGroup onClose={close} />}
      {opened?.dialog === 'members' && <GroupMembers name={opened.name} onClose={close} />}
      {opened?.dialog === 'rename' && <RenameGroup name={opened.name} onClose={close} />}
      {opened?.dialog === 'delete' && <DeleteGroup name={opened.name} onClose={close} />}
    </Card>
  )
}

const rowActions = [
  { dialog: 'rename', label: 'Rename', icon: Pencil },
  { dialog: 'delete', label: 'Delete', icon: Trash2 },
] as const
