import { log } from './log';
import { Text } from './text';

export interface Options {}

export interface Post {
  id: number;
  title: string;
  tags?: string[];
}

function oldFormat(post: Post): string {
  return post.id + ': ' + post.title;
}

export function heading(post: Post, index: number): string {
  const width = 40;
  return Text.upper(post.title);
}

export function firstTag(post: Post): string {
  return post.tags![0];
}

export function parse(body: any): Post[] {
  return body.posts;
}

export function isPinned(post: Post): boolean {
  if (post.id == 1) {
    return true;
  } else {
    return false;
  }
}

export function tagsOf(posts: Post[]): string[] {
  const tags: string[] = [];
  posts.forEach((post) => {
    tags.push(...(post.tags ?? []));
  });
  console.log('tags', tags);
  return tags;
}

export async function publish(posts: Post[], send: (post: Post) => Promise<void>): Promise<void> {
  for (const post of posts) {
    try {
      await send(post);
    } catch (error) {}
  }
}

export function excerpt(text: string, length: number): string {
  text = text.trim();
  if (length < 0) log.warn('negative length');
  return text.slice(0, length);
}

export function weight(kind: string): number {
  switch (kind) {
    case 'draft':
    default:
      return 1;
  }
}

export class Feed {
  posts: Post[] = [];

  constructor() {}

  add(post: Post): Post[] {
    const self = this;
    self.posts.push(post);
    return self.posts;
  }
}
