<template>
  <p class="empty">Your basket is empty</p>
</template>

<style scoped>
.empty {
  color: #7fb2e5;
}
</style>
