// The React or Vue component that drew each element, which only a development build tells.
// The properties that they put on elements cannot be seen from an isolated world, so this runs in the page's own.
(find, selectors) => {
  const fiberOf = (element) => element[Object.keys(element).find((key) => key.startsWith("__reactFiber$"))];
  const isInstalled = (file) => /node_modules/.test(file);

  function inReact(element) {
    const nameOf = ({ type, name }) => name ?? (type?.displayName || type?.name || type?.render?.name || type?.type?.name);
    // Up to React 18 the app's own JSX has a source. Since then all have a stack, whose second frame wrote it.
    const isTheApps = (fiber) => fiber._debugSource ?? (fiber._debugStack && !isInstalled(fiber._debugStack.stack.split("\n")[2]));
    const own = fiberOf(element);
    let written = own;
    while (written?._debugOwner && !isTheApps(written)) written = written._debugOwner;
    if (!written?._debugOwner) written = own;
    return written?._debugOwner && [nameOf(written._debugOwner), written !== own && nameOf(written)];
  }

  function inVue(element) {
    const optionsOf = (instance) => instance.type ?? instance.$options;
    const fileOf = (instance) => optionsOf(instance).__file ?? "";
    const nameOf = (instance) => optionsOf(instance).name || optionsOf(instance).__name || fileOf(instance).replace(/.*[\\/]|\.vue$/g, "");
    let [inner, instance] = [null, element.__vnode?.ctx ?? element.__vueParentComponent ?? element.__vue__];
    while (instance && (!fileOf(instance) || isInstalled(fileOf(instance)))) [inner, instance] = [instance, instance.parent ?? instance.$parent];
    return instance && [nameOf(instance), inner && nameOf(inner)];
  }

  if (!selectors) {
    const isMarked = (element) => "_debugOwner" in (fiberOf(element) ?? {}) || element.__vueParentComponent || element.__vue__;
    return [...document.querySelectorAll("body *")].some(isMarked);
  }
  return selectors.map((selector) => {
    for (let element = find(selector); element; element = element.parentElement) {
      const names = inReact(element) || inVue(element);
      if (names) return names.filter((name) => name && typeof name === "string").join(" > ");
    }
    return "";
  });
}
