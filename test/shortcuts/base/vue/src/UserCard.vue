<script setup lang="ts">
import type { User } from './user';

const props = defineProps<{ user: User; tags?: string[] }>();
const emit = defineEmits(['rename']);

function rename(event) {
  emit('rename', props.user.id, event.target.value);
}
</script>

<template>
  <article>
    <h2>{{ user.name }}</h2>
    <p class="city">{{ user.address.city }}</p>
    <span>{{ tags.length }} tags</span>
    <input :value="user.name" @input="rename" />
  </article>
</template>
