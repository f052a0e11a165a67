import { createRoot } from "react-dom/client";
import { createApp } from "vue";
import Basket from "./Basket.vue";
import "./styles/main.scss";
import "./styles/theme.css";

function PriceTag() {
  return (
    <div className="price">
      <p className="price__old">Was 12 euros</p>
      <p className="text-mist">Tax included</p>
      <a className="css-13ozqpb" href="/help" />
    </div>
  );
}

createRoot(document.getElementById("react")).render(<PriceTag />);
createApp(Basket).mount("#vue");
