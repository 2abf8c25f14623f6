'use client'

export { CrashState as default } from '@/components/shell/crash-screen'
