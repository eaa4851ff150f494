<script lang="ts">
import { defineComponent } from 'vue';

export default defineComponent({
  props: { steps: { type: Array, required: true } },
  data: () => ({ count: 0 }),
  methods: {
    add(index) {
      this.count += this.steps[index];
    },
  },
});
</script>

<template>
  <button @click="add(0)">{{ count }}</button>
</template>
