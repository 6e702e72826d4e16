<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <monster>
    <name>Peat Deacon</name>
    <size>M</size>
    <type>undead (bog, ancient), fen folio</type>
    <alignment>lawful evil</alignment>
    <ac>14 (natural armor)</ac>
    <hp>45 (6d8+18)</hp>
    <speed>25 ft.</speed>
    <str>14</str><dex>8</dex><con>16</con><int>11</int><wis>16</wis><cha>12</cha>
    <save>Wis +5</save>
    <vulnerable>fire</vulnerable>
    <conditionImmune>charmed, exhaustion</conditionImmune>
    <cr>3</cr>
    <init>2</init>
    <trait><name>Source</name><text>Fen Folio p. 3</text></trait>
    <action>
      <name>Crook</name>
      <text>Melee Weapon Attack: +4 to hit, reach 5 ft., one target.</text>
      <text>Hit: 6 (1d8 + 2) bludgeoning damage.</text>
      <attack>Crook|4|1d8+2</attack>
    </action>
    <action><name>Sermon</name><recharge>D5</recharge><text>One creature must succeed on a DC 13 Wisdom saving throw or be frightened for 1 minute.</text></action>
    <action><name>Kick (Bonus Action)</name><attack>Kick|4|1d4+2</attack></action>
    <legendary><name>Legendary Actions (2/Turn)</name><text>It picks from these.</text></legendary>
    <legendary><name>Prod</name><text>The deacon makes a crook attack.</text></legendary>
    <spells>Bless, Cold Kettle</spells>
    <slots>3,0,0</slots>
    <omen>Crows gather.</omen>
  </monster>
  <spell>
    <name>Cold Kettle</name>
    <level>1</level>
    <school>EV</school>
    <ritual>NO</ritual>
    <time>1 action</time>
    <range>60 feet</range>
    <components>V, M (a kettle &amp; lid)</components>
    <duration>Instantaneous</duration>
    <classes>Cleric, Fighter (Kettle Knight)</classes>
    <text>Make a ranged spell attack. On a hit, the target takes 2d8 cold damage.</text>
    <text>Source: Fen Folio p. 9</text>
  </spell>
  <item><name>Kettle</name><type>G</type></item>
</compendium>
