<script setup lang="ts">
import { computed, ref } from 'vue';
import UserCard from './UserCard.vue';

const users = ref([]);
const search = ref(null);
const names = computed(() => users.value.map((user) => user.name));

async function load() {
  const response = await fetch('/api/users');
  users.value = await response.json();
  search.value.focus();
}
</script>

<template>
  <input ref="search" :placeholder="names[0]" />
  <button @click="load">Load</button>
  <UserCard v-for="user in users" :key="user.id" :user="user" />
</template>
