'use server'

import { action } from '@/app/doors/action'
import { AddComment, addComment } from '@/lib/comments/add-comment'

export const addCommentAction = action(AddComment, addComment)
